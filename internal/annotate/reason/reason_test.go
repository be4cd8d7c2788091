package reason

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func playOut(random *rand.Rand, p game.Position, line ...game.Move) ([]game.Move, game.Status) {
	for _, move := range line {
		p.Play(move)
	}
	for p.Status() == game.Ongoing {
		moves := p.Moves()
		line = append(line, moves[random.IntN(len(moves))])
		p.Play(line[len(line)-1])
	}
	return line, p.Status()
}

// randomValue gives a move a random line, and either the value that its end would
// prove, or an estimate. The sentences have to be true of any line.
func randomValue(random *rand.Rand, p game.Position, move game.Move) solver.MoveValue {
	line, status := playOut(random, p, move)
	v := solver.MoveValue{Move: move, Line: line, Value: solver.Value{Expected: 0.5}}
	switch open := solver.Unbounded(); {
	case len(line) > 2 && random.IntN(2) == 0:
		v.Value = []solver.Value{
			{Bounds: open, Expected: 0.01 + 0.98*random.Float64()},
			{Bounds: open, Expected: 0.01 + 0.98*random.Float64()},
			{Bounds: solver.Bounds{Lower: open.Lower}, Expected: 0.4},
			{Bounds: solver.Bounds{Upper: open.Upper}, Expected: 0.6},
		}[random.IntN(4)]
		if status == game.WonBy(p.ToMove()) {
			v.Line = line[:len(line)-1]
		}
	case status == game.WonBy(p.ToMove()):
		v.Value = solver.Value{Bounds: solver.Bounds{Lower: solver.WinIn(len(line)), Upper: solver.WinIn(max(1, len(line)-2*random.IntN(2)))}, Expected: 1}
	case status != game.Drawn:
		v.Value = solver.Value{Bounds: solver.Bounds{Lower: solver.LossIn(len(line)), Upper: solver.LossIn(len(line))}}
	}
	if len(line) > 2 && random.IntN(20) == 0 {
		v.Line = line[:1]
	}
	return v
}

func TestEveryClaimHoldsUnderPlainRules(t *testing.T) {
	random, met := rand.New(rand.NewPCG(1, 2)), map[string]int{}
	claims := slices.Concat(moveClaims, playedClaims, betterClaims)
	for n := 0; n < 300 || len(met) < len(claims) && n < 10_000; n++ {
		p := game.Start(game.AllRules()[n%5])
		g := plainGame{rules: p.Rules().String(), turn: "X"}
		moves, _ := playOut(random, p)
		for i, move := range moves {
			// The rarest sentences are about moves that end the game.
			if choices := p.Moves(); i == len(moves)-1 || n < 300 && (i >= len(moves)-6 || random.IntN(8) == 0) {
				played, best := randomValue(random, p, move), randomValue(random, p, choices[random.IntN(len(choices))])
				if played.Expected > best.Expected {
					played, best = best, played
				}
				why, ok := Of(p, played, best, notation.Native)
				if !ok && played.Move != best.Move && played.Expected < best.Expected {
					t.Fatalf("%s: no reason for %+v against %+v", notation.FormatPosition(p), played, best)
				}
				if err := check(why, newWitness(g, played), newWitness(g, best), met); ok && err != nil {
					t.Fatalf("%s\n%+v\n%+v\n%+v\n%v", notation.FormatPosition(p), played, best, why, err)
				}
			}
			p, g = p.After(move), g.after(plain(move))
		}
	}
	for _, c := range claims {
		if met[c.pattern] == 0 {
			t.Errorf("no sentence said %q", c.pattern)
		}
	}
}

func check(why Reason, played, better *witness, met map[string]int) error {
	ofPlayed, ofBetter := why.Text, ""
	if m := ofBetterMove.FindStringSubmatch(why.Text); m != nil {
		ofBetter = cmp.Or(m[1], m[0])
		ofPlayed = strings.Replace(why.Text, ofBetter, "", 1)
	}
	switch {
	case strings.Index(why.Text, ".") != len(why.Text)-1:
		return errors.New("it is not one sentence")
	case why.Proved == strings.Contains(why.Text, "estimate"):
		return errors.New("a proof and an estimate must read differently")
	case why.Proved && !played.Result().Settled() && better.Result() != solver.Win:
		return errors.New("an estimate poses as a proof")
	}
	return cmp.Or(
		played.hear(ofPlayed, playedClaims, met), better.hear(ofBetter, betterClaims, met),
		played.agree(why.Played, ofPlayed, played.opponent), better.agree(why.Better, ofBetter, better.mover),
	)
}

// agree checks that the facts are those that were heard, and no others.
func (w *witness) agree(facts Facts, text, lineOwner string) error {
	want := Facts{FreeMove: strings.Contains(text, "gives")}
	for _, move := range w.after[1].moves() {
		if want.FreeMove || strings.Contains(text, "send") {
			want.SentTo |= 1 << (move.board - 1)
		}
	}
	side := map[string]game.Side{"X": game.X, "O": game.O}
	for _, board := range w.boards {
		ply := slices.IndexFunc(w.after, func(g plainGame) bool { return g.owner[board] != "" })
		want.Falls = append(want.Falls, Fall{board - 1, side[w.after[ply-1].turn], w.end().owner[board] == "tie", ply})
	}
	for _, line := range w.lines {
		complete := strings.Contains(text, "completes") || strings.Contains(text, "heads for")
		want.BigLines = append(want.BigLines, BigLine{side[lineOwner], 1<<(line[0]-1) | 1<<(line[1]-1) | 1<<(line[2]-1), complete})
	}
	if connectives.ReplaceAllString(strings.Replace(text, "still wins", "", 1), "") != "" {
		want.Line = w.Line[:len(w.after)-1]
	}
	byPly := func(a, b Fall) int { return a.Ply - b.Ply }
	slices.SortFunc(want.Falls, byPly)
	facts.Falls = slices.SortedFunc(slices.Values(facts.Falls), byPly)
	if fmt.Sprint(facts) != fmt.Sprint(want) {
		return fmt.Errorf("the facts should be %+v", want)
	}
	return nil
}

func TestNoReasonWithoutAFault(t *testing.T) {
	p := game.Start(game.Standard)
	value := func(cell int, lower, upper solver.Score, expected float64) solver.MoveValue {
		return solver.MoveValue{Move: game.NewMove(0, cell), Value: solver.Value{Bounds: solver.Bounds{Lower: lower, Upper: upper}, Expected: expected}}
	}
	for name, pair := range map[string][2]solver.MoveValue{
		"the best move itself":     {value(0, 0, 0, 0.5), value(0, 0, solver.WinIn(9), 0.501)},
		"another draw":             {value(0, 0, 0, 0.5), value(1, 0, 0, 0.5)},
		"a win that may be faster": {value(0, solver.WinIn(31), solver.WinIn(17), 1), value(1, solver.WinIn(21), solver.WinIn(21), 1)},
	} {
		if why, ok := Of(p, pair[0], pair[1], notation.Native); ok {
			t.Errorf("%s: %s", name, why.Text)
		}
	}
}
