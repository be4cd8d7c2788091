package book

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestBuiltInBooksAreWholeAndSmall(t *testing.T) {
	for _, rules := range game.AllRules() {
		least := 20_000
		if rules.TiesCountForBoth() {
			least = 2_000
		}
		if b := BuiltIn(rules); b.Root() != game.Start(rules) || b.Len() < least {
			t.Errorf("%s: %d positions from %s", rules, b.Len(), notation.FormatPosition(b.Root()))
		}
	}
	if size := len(original) + len(originalBoth) + len(standard) + len(standardBoth) + len(codinGame); size > 2_000_000 {
		t.Errorf("the books take %d bytes", size)
	}
}

func TestEachMoveIsWorthThePositionAfterItInEveryMirror(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	for round := range 100 {
		b := BuiltIn(game.AllRules()[round%5])
		for page, ok := b.Page(b.Root()); ok; page, ok = b.Page(page.Position) {
			p, moves := page.Position, page.Estimate().Moves
			if len(moves) != len(p.Moves()) {
				t.Fatalf("%s: %d moves", notation.FormatPosition(p), len(moves))
			}
			for _, m := range moves {
				if _, err := variation.Follow(p, m.Line); err != nil {
					t.Fatalf("%s: %v", notation.FormatPosition(p), err)
				}
			}
			m := moves[random.IntN(len(moves))]
			next := p.After(m.Line[0])
			page.Position = next.Transform(game.Symmetry(random.IntN(8)))
			// Estimates keep clear of 0, 0.5 and 1 by a thousandth.
			if after, ok := b.Page(page.Position); ok && math.Abs(m.Expected+after.Rows[0].Expected-1) > 0.0011 {
				t.Fatalf("%s: %+v, but then %+v", notation.FormatPosition(p), m, after.Rows[0])
			}
		}
	}
}

func TestTheSolverAnswersFromTheBookOnlyWhereItShould(t *testing.T) {
	p := game.Start(game.Standard)
	page, _ := Library{}.Page(p)
	few := solver.Limits{Nodes: 1000}
	thin := Library{Own: bookOf(t, p, Entry{Nodes: 100, Values: make([]Value, 15)})}
	for name, c := range map[string]struct {
		library Library
		request solver.Request
		// played and shown are the book's nodes behind BestMove and Evaluate.
		played, shown uint64
	}{
		"nodes":                {Library{}, solver.Request{Limits: few, Book: true}, page.Nodes, page.Nodes},
		"time":                 {Library{}, solver.Request{Limits: solver.Limits{Time: 10 * time.Millisecond}, Book: true}, page.Nodes, page.Nodes},
		"not asked":            {Library{}, solver.Request{Limits: few}, 0, 0},
		"closed":               {Library{Closed: true}, solver.Request{Limits: few, Book: true}, 0, 0},
		"a depth":              {Library{}, solver.Request{Limits: solver.Limits{Depth: 2}, Book: true}, 0, page.Nodes},
		"some moves":           {Library{}, solver.Request{Limits: few, Book: true, Among: p.Moves()[:2]}, 0, 0},
		"less work than asked": {thin, solver.Request{Limits: few, Book: true}, 0, 100},
	} {
		s := solvertest.New(t, solver.Options{Threads: 1, HashBytes: 1 << 20, Store: c.library.Over(nil)})
		for i, a := range []solver.Analysis{s.BestMove(t.Context(), p, c.request), s.Evaluate(t.Context(), p, c.request)} {
			if want := []uint64{c.played, c.shown}[i]; a.BookNodes != want || want == 0 && a.Nodes == 0 || want == page.Nodes && a.Expected != page.Rows[0].Expected {
				t.Errorf("%s: %v from %d nodes of a book and %d of a search", name, a.Expected, a.BookNodes, a.Nodes)
			}
		}
	}
}

// lyingBook calls every move won but the given one.
func lyingBook(t *testing.T, p game.Position, lost game.Move) Library {
	t.Helper()
	canonical, symmetry := p.Canonical()
	entry := Entry{Depth: 30, Nodes: 1 << 40}
	for _, group := range DistinctMoves(canonical) {
		if entry.Values = append(entry.Values, Won); slices.Contains(group, lost.Transform(symmetry)) {
			entry.Values[len(entry.Values)-1] = Lost
		}
	}
	return Library{Own: bookOf(t, p, entry)}
}

func TestABookProvesNothingAndProofsOutrankIt(t *testing.T) {
	endgame, err := notation.ParsePosition("ooxox.xoo/x.x.xooxx/.oxxoo.o./ox..xxo.x/xoooxo.xo/.xoxxxoox/xox.oxxx./x.xooooxx/xooo.oo.. x 9 standard")
	if err != nil {
		t.Fatal(err)
	}
	request := solver.Request{Goal: solver.GoalMoves, Limits: solver.Limits{Nodes: 1e6}, Book: true, Recall: true}
	for _, c := range []struct {
		position game.Position
		winning  game.Move
		want     solver.Result
	}{
		{game.Start(game.Standard), game.NewMove(4, 4), solver.Unknown},
		{game.Start(game.Original), game.NewMove(4, 4), solver.Win},
		{endgame, game.NewMove(8, 8), solver.Win},
	} {
		library := lyingBook(t, c.position, c.winning)
		s := solvertest.New(t, solver.Options{Threads: 1, HashBytes: 1 << 20, Store: library.Over(nil)})
		a := s.Evaluate(t.Context(), c.position, request)
		if a.Result() != c.want || (a.Expected == 1) != (c.want == solver.Win) || (a.Line[0] == c.winning) != (c.want == solver.Win) {
			t.Errorf("%s: %s, %v with %v", notation.FormatPosition(c.position), a.Result(), a.Expected, a.Line)
		}
		if page, _ := library.Page(c.position); c.position.Ply() == 0 && page.Rows[0].Result() != c.want {
			t.Errorf("%s: the page starts with %+v", c.position.Rules(), page.Rows[0])
		}
	}
}

func TestMovesBesideACertificateAreSearched(t *testing.T) {
	s := solvertest.New(t, solver.Options{Threads: 1, HashBytes: 8 << 20, Store: Library{Closed: true}.Over(nil)})
	a := s.Evaluate(t.Context(), game.Start(game.Original), solver.Request{Goal: solver.GoalMoves, Limits: solver.Limits{Time: time.Hour}, Recall: true})
	if a.Result() != solver.Win || len(a.Moves[1].Line) < 2 {
		t.Errorf("%s, and the second move is %+v", a.Result(), a.Moves[1])
	}
}

func BenchmarkFirstPage(b *testing.B) {
	for b.Loop() {
		onFirstUse(standard)().Page(game.Start(game.Standard))
	}
}
