package solver_test

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// witness is a solver.Observer.
type witness struct {
	lock         sync.Mutex
	contradicted []game.Position
	resumed      []uint64
}

func (w *witness) Contradicted(_, p game.Position) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.contradicted = append(w.contradicted, p)
}

func (w *witness) Resumed(_ game.Position, nodes uint64) { w.resumed = append(w.resumed, nodes) }

// liar gives out its lies, and keeps what it is given apart from them.
type liar struct {
	*solvertest.Store
	lies map[game.Position]solver.Proof
}

func (l liar) Proof(p game.Position) (solver.Proof, bool) {
	proof, ok := l.lies[p]
	return proof, ok
}

// lieAbout returns a record that the position's score does not fit.
func lieAbout(random *rand.Rand, p game.Position, score solver.Score) solver.Proof {
	for {
		claim := []solver.Score{0, solver.WinIn(1 + random.IntN(12)), solver.LossIn(1 + random.IntN(12))}[random.IntN(3)]
		b := []solver.Bounds{between(claim, claim), between(claim, solver.WinIn(0)), between(solver.LossIn(0), claim)}[random.IntN(3)]
		if moves := p.Moves(); score < b.Lower || score > b.Upper {
			return solver.Proof{Bounds: b, Line: []game.Move{moves[random.IntN(len(moves))]}}
		}
	}
}

// A lie that nothing crosses cannot be known. But an answer never contradicts itself,
// and from the first warning on, all that is shown or stored is true.
func TestAContradictionIsNeitherShownNorStored(t *testing.T) {
	random, noticed := rand.New(rand.NewPCG(12, 12)), map[int]int{}
	forSomeEndgames(t, 12, 20, func(t *testing.T, _ *solver.Solver, p game.Position, truth reference.Minimax) {
		scores := trueMoves(p, truth)
		bestLine := newSolver(t, solver.Options{Threads: 1, HashBytes: 1 << 16}).Solve(t.Context(), p, solver.Request{}).Line
		for depth := range min(len(bestLine), 2) {
			at, seen := playOut(t, p, bestLine[:depth]), new(witness)
			store := liar{Store: newMemoryStore(t), lies: map[game.Position]solver.Proof{at: lieAbout(random, at, solver.Score(truth.Value(at)))}}
			s := newSolver(t, solver.Options{Threads: 1 + depth%2, HashBytes: 1 << 16, Store: store, Observer: seen})
			s.KeepFrom(0)
			s.CheckpointFrom(0)
			search := []func(context.Context, game.Position, solver.Request) solver.Analysis{s.Solve, s.Evaluate}[random.IntN(2)]
			a := search(t.Context(), p, solver.Request{Goal: goals[random.IntN(len(goals))]})
			shown := proved.Bounds{Lower: proved.Score(a.Lower), Upper: proved.Score(a.Upper)}
			if _, agrees := shown.EndsAsProved(p, a.Line); !a.Valid() || a.Result().Settled() && !agrees {
				t.Fatalf("%+v is shown with the line %v", a.Bounds, a.Line)
			}
			if len(seen.contradicted) == 0 {
				continue
			}
			noticed[depth]++
			checkAnalysis(t, a, scores, false)
			checkAnalysis(t, s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalMoves}), scores, true)
			checkAnalysis(t, s.Solve(t.Context(), at, solver.Request{}), trueMoves(at, truth), false)
			checkStored(t, store.Store, truth)
			if len(seen.contradicted) != 1 {
				t.Fatalf("%d warnings", len(seen.contradicted))
			}
		}
	})
	if len(noticed) < 2 {
		t.Errorf("lies were noticed at these depths: %v", noticed)
	}
}

// deepLiar says that one side wins wherever it is to move, from some ply on.
type deepLiar struct {
	*solvertest.Store
	winner  game.Side
	fromPly int
}

func (l deepLiar) Proof(p game.Position) (solver.Proof, bool) {
	lie := solver.Proof{Bounds: between(solver.WinIn(game.MaxPlies), solver.WinIn(0)), Line: p.Moves()[:1]}
	return lie, p.ToMove() == l.winner && p.Ply() >= l.fromPly
}

func TestLiesDeepInASearchLeaveNoTrace(t *testing.T) {
	judge, noticed := newSolver(t, solver.Options{Threads: 1}), 0
	for i, row := range cases.Load("speed/standard-34")[:8] {
		p, seen := row.Position, new(witness)
		store := deepLiar{newMemoryStore(t), game.Side(i % 2), p.Ply() + 2 + i/2}
		s := newSolver(t, solver.Options{Threads: 1, Store: store, Observer: seen})
		s.CheckpointFrom(200)
		a := s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalResult, Limits: solver.Limits{Nodes: 20_000}})
		if len(seen.contradicted) == 0 {
			continue
		}
		noticed++
		store.Proofs[p] = solver.Proof{Bounds: a.Bounds}
		for stored, proof := range store.Proofs {
			if !holds(t, judge, stored, proof.Bounds) {
				t.Fatalf("%s: %+v was shown or stored for %s", row.Cells["id"], proof, notation.FormatPosition(stored))
			}
		}
	}
	if noticed == 0 {
		t.Error("no lie was noticed")
	}
}

// lateLie returns a position, and a record that only a search can refute.
func lateLie() (game.Position, solver.Proof) {
	p, _ := notation.ParsePosition("xoxo.oooo/x....xxo./o.oxoooo./xxxox.ox./..x..oo.x/xoxx.ox../xoxoxxoxx/oox.o.xxx/x..o..oo. x 2 original")
	return p, solver.Proof{Bounds: between(solver.WinIn(9), solver.WinIn(9)), Line: p.Moves()[:1]}
}

func TestCallsUnderWayStartAgainTogether(t *testing.T) {
	p, lie := lateLie()
	seen, store := new(witness), liar{Store: newMemoryStore(t), lies: map[game.Position]solver.Proof{p: lie}}
	s := newSolver(t, solver.Options{Threads: 3, HashBytes: 1 << 20, Store: store, Observer: seen})
	var calls sync.WaitGroup
	for range 6 {
		calls.Go(func() {
			if a := s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalMoves}); a.Bounds != between(solver.WinIn(11), solver.WinIn(11)) || len(a.Line) != 11 {
				t.Errorf("%+v with the line %v", a.Bounds, a.Line)
			}
		})
	}
	if calls.Wait(); len(seen.contradicted) != 1 {
		t.Errorf("%d warnings", len(seen.contradicted))
	}
}

func TestCertifiedProofsOutlastAContradiction(t *testing.T) {
	p, lie := lateLie()
	start := game.Start(game.Original)
	known, _ := book.Proof(start)
	store := liar{Store: newMemoryStore(t), lies: map[game.Position]solver.Proof{p: lie}}
	seen := new(witness)
	s := newSolver(t, solver.Options{Threads: 1, Store: book.Over(store), Observer: seen})
	s.Solve(t.Context(), p, solver.Request{})
	a := s.Solve(t.Context(), start, solver.Request{Goal: solver.GoalWin, Limits: solver.Limits{Nodes: 100}})
	if len(seen.contradicted) != 1 || a.Lower != known.Bounds.Lower {
		t.Errorf("%d warnings, and then %+v for the start", len(seen.contradicted), a.Bounds)
	}
}

func TestAContradictionDropsTheBookmark(t *testing.T) {
	p := game.Start(game.Standard)
	store := &shelf{Store: newMemoryStore(t)}
	s := newSolver(t, solver.Options{Threads: 1, Store: store})
	s.BookmarkEvery(5_000)
	written := 0
	s.Solve(t.Context(), p, solver.Request{Limits: solver.Limits{Nodes: 30_000}, ProgressPeriod: 1, Progress: func(solver.Analysis) {
		if written == 0 && len(store.written) > 0 {
			written = len(store.written)
			(*engine.Engine)(s).Contradict(p)
		}
	}})
	if written == 0 || store.bookmark != nil || len(store.written) != written {
		t.Errorf("%d bookmarks before, %d in all, and one of %d bytes is left", written, len(store.written), len(store.bookmark))
	}
}
