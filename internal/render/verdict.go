package render

import (
	"fmt"
	"math"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// levelMargin is how far from 50% an estimate may lie and still be called level.
const levelMargin = 2

// SideName returns "X" or "O".
func SideName(side game.Side) string { return [2]string{"X", "O"}[side&1] }

// Outcome says how a game ended, such as "X has won". It is empty for one that goes on.
func Outcome(status game.Status) string {
	return [4]string{"", "X has won", "O has won", "The game is drawn"}[status&3]
}

// Verdict puts a position's value in plain words: "X wins in 7 plies", or "X is
// better, 63%, not proved".
func Verdict(p game.Position, v solver.Value) string {
	if p.Status() != game.Ongoing {
		return Outcome(p.Status())
	}
	mover, other := SideName(p.ToMove()), SideName(p.ToMove().Other())
	percent := Percent(v.Expected)
	switch v.Result() {
	case solver.Win:
		return mover + " wins" + length(v.Bounds)
	case solver.Loss:
		return other + " wins" + length(v.Bounds)
	case solver.Draw:
		return "Draw with best play"
	case solver.NoWin:
		return fmt.Sprintf("%s cannot force a win; %d%% for %s, not proved", mover, 100-percent, other)
	case solver.NoLoss:
		return fmt.Sprintf("%s has at least a draw; %d%% for %s, not proved", mover, percent, mover)
	case solver.Unknown:
	}
	switch {
	case percent > 50+levelMargin:
		return fmt.Sprintf("%s is better, %d%%, not proved", mover, percent)
	case percent < 50-levelMargin:
		return fmt.Sprintf("%s is better, %d%%, not proved", other, 100-percent)
	}
	return fmt.Sprintf("About level, %d%% for %s, not proved", percent, mover)
}

func length(b solver.Bounds) string {
	if plies, ok := b.Plies(); ok {
		return " in " + Plural(plies, "ply", "plies")
	}
	plies, _ := b.PliesAtMost()
	return " in at most " + Plural(plies, "ply", "plies")
}

// PliesAtLeast returns the lower bound on the length of a win, where that says
// something: the length is not known, and no win comes at once.
func PliesAtLeast(b solver.Bounds) (int, bool) {
	plies, ok := b.PliesAtLeast()
	return plies, ok && !b.Exact() && plies > 1
}

// NoWinWithin says what a search that found no win has proved.
func NoWinWithin(who string, plies int) string {
	return "no forced win for " + who + " within " + Plural(plies, "ply", "plies")
}

// Percent rounds an estimate to a percentage that is never 0 or 100, which would
// pass for a proof.
func Percent(expected float64) int { return min(max(int(math.Round(100*expected)), 1), 99) }

// ValueWords returns a value for a column: "win in 7", "loss in at most 12",
// "draw", "no win, ~41%" or "~63%". Only estimates have a tilde.
func ValueWords(v solver.Value) string {
	proved, estimate := provedWords(v.Bounds), estimateWords(v)
	if proved == "" || estimate == "" {
		return proved + estimate
	}
	return proved + ", " + estimate
}

func provedWords(b solver.Bounds) string {
	if plies, ok := b.Plies(); ok {
		return fmt.Sprintf("%s in %d", b.Result(), plies)
	}
	if plies, ok := b.PliesAtMost(); ok {
		return fmt.Sprintf("%s in at most %d", b.Result(), plies)
	}
	if b.Result() == solver.Unknown {
		return ""
	}
	return strings.ReplaceAll(b.Result().String(), "-", " ")
}

func estimateWords(v solver.Value) string {
	if v.Result().Settled() {
		return ""
	}
	return fmt.Sprintf("~%d%%", Percent(v.Expected))
}

// Result colours text by a proved result, and leaves it plain for any other.
func (s Style) Result(result solver.Result, text string) string {
	switch result {
	case solver.Win:
		return s.Good(text)
	case solver.Draw:
		return s.Doubtful(text)
	case solver.Loss:
		return s.Bad(text)
	default:
		return text
	}
}

// ProvedLetters returns what is proved in a cell's width: "W7", "L≤12", "D", "D/W".
func ProvedLetters(b solver.Bounds) string {
	letters := map[solver.Result]string{solver.Win: "W", solver.Draw: "D", solver.Loss: "L", solver.NoWin: "D/L", solver.NoLoss: "D/W"}[b.Result()]
	if plies, ok := b.Plies(); ok {
		return fmt.Sprintf("%s%d", letters, plies)
	}
	if plies, ok := b.PliesAtMost(); ok {
		return fmt.Sprintf("%s≤%d", letters, plies)
	}
	return letters
}
