package batch

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Agreement says how a row's own claims stand against what was proved. Of several
// claims the greatest counts.
type Agreement uint8

// A claim is Unconfirmed when the goal or a limit stopped the proof short of it.
const (
	NoClaim Agreement = iota
	Agrees
	Unconfirmed
	Disagrees
)

func (a Agreement) String() string { return [...]string{"", "agrees", "unconfirmed", "disagrees"}[a] }

// noClaims are the ways in which people and programs write that they do not know.
var noClaims = []string{"", "unknown", "-", "?", "*", "na", "n/a", "#n/a", "nan", "null", "none"}

// Check compares the result, wins, plies and moves columns with the analysis. If
// the row disagrees, it says how. A claim that cannot be read disagrees.
func (a *Answer) Check() (agreement Agreement, reason string) {
	result, plies := "result", "plies"
	if _, isReview := table.Get(a.Columns, "best_result"); isReview {
		// In a review's rows, result and plies are those of the move that was played.
		result, plies = "best_result", "best_plies"
	}
	for _, column := range []struct {
		name  string
		check func(*solver.Analysis, string) (Agreement, string)
	}{{result, checkResult}, {"wins", checkWins}, {plies, checkPlies}, {"moves", checkMoves}} {
		claim, _ := table.Get(a.Columns, column.name)
		if claim = strings.TrimSpace(claim); slices.Contains(noClaims, strings.ToLower(claim)) {
			continue
		}
		found, truth := column.check(&a.Analysis, strings.ToLower(claim))
		if found == Disagrees {
			return found, fmt.Sprintf("the input has %s %q, but %s", column.name, claim, truth)
		}
		agreement = max(agreement, found)
	}
	return agreement, ""
}

// compare judges the claim that the value lies within one of some bounds.
func compare(proved solver.Value, claims ...solver.Bounds) (Agreement, string) {
	found := Disagrees
	for _, claim := range claims {
		if both := claim.Merge(proved.Bounds); both == proved.Bounds {
			return Agrees, ""
		} else if both.Valid() {
			found = Unconfirmed
		}
	}
	words, _, _ := strings.Cut(render.ValueWords(proved), ",")
	return found, "the proof gives " + words
}

func boundsOf(result string) (solver.Bounds, bool) {
	b := solver.Unbounded()
	switch strings.NewReplacer(" ", "-", "_", "-").Replace(result) {
	case "win":
		b.Lower = solver.WinIn(game.MaxPlies)
	case "loss":
		b.Upper = solver.LossIn(game.MaxPlies)
	case "draw", "1/2-1/2", "½-½":
		b = solver.Bounds{}
	case "no-win":
		b.Upper = 0
	case "no-loss":
		b.Lower = 0
	default:
		return b, false
	}
	return b, true
}

func exactly(s solver.Score) solver.Bounds { return solver.Bounds{Lower: s, Upper: s} }

func checkResult(a *solver.Analysis, claim string) (Agreement, string) {
	if claim == "1-0" || claim == "0-1" {
		if (claim == "1-0") == (a.Position.ToMove() == game.X) {
			claim = "win"
		} else {
			claim = "loss"
		}
	}
	bounds, ok := boundsOf(claim)
	if !ok {
		return Disagrees, "that is not win, draw, loss, no-win, no-loss or unknown"
	}
	return compare(a.Value, bounds)
}

func checkWins(a *solver.Analysis, claim string) (Agreement, string) {
	switch claim {
	case "yes", "true":
		return checkResult(a, "win")
	case "no", "false":
		return checkResult(a, "no-win")
	}
	// Such a column may as well count games.
	return NoClaim, ""
}

func checkPlies(a *solver.Analysis, claim string) (Agreement, string) {
	if strings.HasPrefix(claim, atMost) || strings.HasPrefix(claim, atLeast) {
		return NoClaim, ""
	}
	// A column with gaps often comes back from a script as 7.0.
	number, err := strconv.ParseFloat(strings.Replace(claim, ",", ".", 1), 64)
	if err != nil || number != math.Trunc(number) || number < 0 || number > game.MaxPlies {
		return Disagrees, "that is not a whole number from 0 to 81"
	}
	plies := int(number)
	claims := []solver.Bounds{exactly(solver.WinIn(plies)), exactly(solver.LossIn(plies))}
	if plies == 0 {
		claims = append(claims, exactly(0))
	}
	return compare(a.Value, claims...)
}

var moveClaim = regexp.MustCompile(`\b(\d-\d):(?:([wl])([1-9]|[1-7]\d|8[01])|d)\b`)

// checkMoves reads exact values in the form that moveValues writes.
func checkMoves(a *solver.Analysis, claim string) (agreement Agreement, truth string) {
	for _, parts := range moveClaim.FindAllStringSubmatch(claim, -1) {
		if a.Moves == nil && a.Position.Status() == game.Ongoing {
			return NoClaim, ""
		}
		plies, _ := strconv.Atoi(parts[3])
		score := map[string]solver.Score{"w": solver.WinIn(plies), "l": solver.LossIn(plies)}[parts[2]]
		found, truth := Disagrees, "it is not legal"
		for _, m := range a.Moves {
			if m.Move.String() == parts[1] {
				found, truth = compare(m.Value, exactly(score))
			}
		}
		if found == Disagrees {
			return found, "for " + parts[1] + " " + truth
		}
		agreement = max(agreement, found)
	}
	return agreement, ""
}
