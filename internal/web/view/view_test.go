package view

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// after does what the scripts do with a step.
func after(b Board, step Step) Board {
	b.Cells = b.Cells[:step[0]] + b.ToMove + b.Cells[step[0]+1:]
	b.ToMove, b.Open = map[string]string{"x": "o", "o": "x"}[b.ToMove], game.Mask(step[1])
	if len(step) > 2 {
		b.WonX, b.WonO, b.Tied, b.Shut = game.Mask(step[2]), game.Mask(step[3]), game.Mask(step[4]), game.Mask(step[5])
		b.BigLine, b.Status = game.Mask(step[6]), game.Status(step[7])
	}
	return b
}

func TestStepsLeadToTheTrueBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range game.AllRules() {
		for range 40 {
			p := game.Start(rules)
			for board := NewBoard(p); p.Status() == game.Ongoing; {
				moves, open := p.Moves(), 0
				for square := range Squares {
					if board.Open.Has(square/9) && board.Cells[square] == '.' {
						open++
					}
				}
				move := moves[random.IntN(len(moves))]
				board = after(board, NewStep(p, move))
				p.Play(move)
				start, err := ParseStart(notation.FormatPosition(p))
				if board != NewBoard(p) || open != len(moves) || err != nil || start != p {
					t.Fatalf("%s: %+v, with %d open cells for %d moves before it; read back: %v", notation.FormatPosition(p), board, open, len(moves), err)
				}
			}
		}
	}
}

func TestARecordKeepsAllOfAGame(t *testing.T) {
	item, err := notation.Parse(`[Event "Club"] {first} 5-5!? {centre} (1-1 1-2 (1-3 {deep}) 2-1) ({why not} 9-9) 5-1?? (5-1 1-1) 1-5 1-0`, notation.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var record Record
	data, _ := json.Marshal(NewRecord(item.Game, item.Notation))
	if err := json.Unmarshal(data, &record); err != nil {
		t.Fatal(err)
	}
	again, err := record.Game(item.Start)
	if got, want := notation.Native.FormatGame(again), notation.Native.FormatGame(item.Game); got != want || err != nil {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func TestEveryNotationNamesEverySquare(t *testing.T) {
	for _, name := range notation.Names() {
		for _, names := range NewRecord(notation.Game{Start: game.Start(game.Standard)}, notation.Notation(name)).Names {
			distinct := map[string]bool{}
			for _, name := range names {
				distinct[name] = true
			}
			if len(distinct) != Squares {
				t.Errorf("%s has the names %q", name, names)
			}
		}
	}
}

func TestStandingIsToldForTheLeader(t *testing.T) {
	p, open := game.Start(game.Standard), solver.Unbounded()
	for _, c := range []struct {
		lower, upper        solver.Score
		expected            float64
		side, result, label string
	}{
		{solver.WinIn(7), solver.WinIn(7), 1, "x", "win", "W7"},
		{open.Lower, solver.LossIn(12), 0, "o", "win", "W≤12"},
		{0, 0, 0.5, "", "draw", "D"},
		{open.Lower, 0, 0.4, "o", "no-loss", "≥D"},
		{open.Lower, open.Upper, 0.38, "o", "unknown", "~62"},
		{open.Lower, open.Upper, 0.999, "x", "unknown", "~99"},
	} {
		s := newStanding(p, solver.Value{Bounds: solver.Bounds{Lower: c.lower, Upper: c.upper}, Expected: c.expected})
		if s.Side != c.side || s.Result != c.result || s.Label != c.label || s.ScoreOfX != c.expected {
			t.Errorf("%+v stands %+v", c, s)
		}
	}
}
