package match

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func firstMove(_ context.Context, soFar Line) (game.Move, error) {
	p := soFar.Position()
	return p.Moves()[0], nil
}

func entrant(player Player) Entrant {
	return Entrant{Name: "mock", New: func(context.Context) (Player, error) { return player, nil }}
}

func newMatch(first, second Entrant, pairs int) *Match {
	return &Match{Entrants: [2]Entrant{first, second}, Pairs: pairs, Openings: Generator{Rules: game.Standard, Plies: 4}.Openings(pairs)}
}

func TestEqualPlayersShareEveryPair(t *testing.T) {
	m := newMatch(entrant(PlayerFunc(firstMove)), entrant(PlayerFunc(firstMove)), 20)
	m.Concurrency = 3
	m.OnPair = func(pair Pair, _ Standing) bool {
		for _, g := range pair.Games {
			if end := g.Position(); end.Status() != g.Result || !slices.Equal(g.Moves[:g.OpeningPlies], m.Openings[pair.Number-1].Moves) {
				t.Errorf("pair %d: %v with result %v", pair.Number, g.Moves, g.Result)
			}
		}
		return true
	}
	if s := m.Run(t.Context()); s.Pairs != [5]int{2: 20} || s.Wins != s.Losses || s.Wins == 0 || s.Games() != 40 {
		t.Errorf("got %+v", s)
	}
}

func TestFaultsForfeitTheGame(t *testing.T) {
	failure := errors.New("broken")
	tests := []struct {
		name    string
		entrant Entrant
		want    Fault
	}{
		{"fails to start", Entrant{New: func(context.Context) (Player, error) { return nil, failure }}, Crash},
		{"fails", entrant(PlayerFunc(func(context.Context, Line) (game.Move, error) { return 0, failure })), Crash},
		{"repeats a move", entrant(PlayerFunc(func(_ context.Context, l Line) (game.Move, error) { return l.Moves[0], nil })), IllegalMove},
		{"leaves the grid", entrant(PlayerFunc(func(context.Context, Line) (game.Move, error) { return game.NoMove, nil })), IllegalMove},
	}
	for _, test := range tests {
		m := newMatch(entrant(PlayerFunc(firstMove)), test.entrant, 1)
		m.OnPair = func(pair Pair, _ Standing) bool {
			item, err := notation.Parse(notation.Native.FormatGame(m.Record(pair, 1)), notation.Options{})
			if err != nil || item.Result != "0-1" || item.Tag("Termination") != test.want.String() || item.Position() != pair.Games[1].Position() {
				t.Errorf("%s: the record reads back as %+v, %v", test.name, item, err)
			}
			return true
		}
		if s := m.Run(t.Context()); s.Wins != 2 || s.Conduct[1].Forfeits[test.want] != 2 || s.Conduct[0].Forfeits != [3]int{} {
			t.Errorf("%s: got %+v", test.name, s)
		}
	}
}

func TestALateMoveLosesOnTimeButNotOnTheFirstTurn(t *testing.T) {
	slow := PlayerFunc(func(ctx context.Context, soFar Line) (game.Move, error) {
		time.Sleep(2 * time.Millisecond)
		return firstMove(ctx, soFar)
	})
	g := playGame(t.Context(), [2]Entrant{entrant(slow), entrant(slow)}, Line{Start: game.Start(game.Standard)}, Allowance{Move: time.Millisecond})
	if g.Forfeit == nil || g.Forfeit.Fault != OutOfTime || g.Result != game.OWon || len(g.Moves) != 2 {
		t.Errorf("got moves %v and forfeit %+v", g.Moves, g.Forfeit)
	}
}

// mockFollower counts its closings, and follows the opening only if obedient.
type mockFollower struct {
	PlayerFunc
	obedient bool
	closed   *atomic.Int32
}

func (f mockFollower) Follow(_ context.Context, soFar Line, wanted game.Move) (game.Move, error) {
	p := soFar.Position()
	moves := p.Moves()
	return moves[slices.IndexFunc(moves, func(m game.Move) bool { return (m == wanted) == f.obedient })], nil
}

func (f mockFollower) Close() error {
	f.closed.Add(1)
	return nil
}

func TestLeavingTheOpeningIsCountedAndNotPunished(t *testing.T) {
	var closed atomic.Int32
	s := newMatch(entrant(mockFollower{firstMove, true, &closed}), entrant(mockFollower{firstMove, false, &closed}), 3).Run(t.Context())
	if s.Conduct[0].LeftOpenings != 0 || s.Conduct[1].LeftOpenings != 6 || s.Conduct[1].Forfeits != [3]int{} || closed.Load() != 12 {
		t.Errorf("got %+v after %d closings", s, closed.Load())
	}
}

func TestAMatchCanEndEarly(t *testing.T) {
	m := newMatch(entrant(PlayerFunc(firstMove)), entrant(PlayerFunc(firstMove)), 50)
	m.Concurrency = 4
	m.OnPair = func(_ Pair, s Standing) bool { return s.Games() < 6 }
	if s := m.Run(t.Context()); s.Games() != 6 {
		t.Errorf("%d games, want 6", s.Games())
	}
}

func TestAnInterruptedGameIsNoForfeit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	interrupting := PlayerFunc(func(ctx context.Context, _ Line) (game.Move, error) {
		cancel()
		return game.NoMove, ctx.Err()
	})
	if s := newMatch(entrant(interrupting), entrant(interrupting), 2).Run(ctx); s != (Standing{}) {
		t.Errorf("got %+v", s)
	}
}
