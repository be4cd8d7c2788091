package split

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// crew is workers in this process, each with a table of its own.
type crew struct {
	solvers     []*solver.Solver
	idle        chan int
	asks, nodes atomic.Uint64
	// before, if set, sees each question's number and may fail its job.
	before func(ctx context.Context, ask uint64) error
}

func newSolver(t *testing.T, store solver.Store) *solver.Solver {
	t.Helper()
	return solvertest.New(t, solver.Options{Threads: 1, HashBytes: 16 << 20, Store: store})
}

func newSplit(t *testing.T, workers int, jobNodes uint64, store solver.Store) (*Solver, *crew) {
	t.Helper()
	c := &crew{idle: make(chan int, workers)}
	for i := range workers {
		c.solvers = append(c.solvers, newSolver(t, nil))
		c.idle <- i
	}
	t.Cleanup(func() {
		for range workers {
			<-c.idle
		}
	})
	s := &Solver{Local: newSolver(t, store), Workers: c, Slots: new(Slots), JobNodes: jobNodes}
	s.Slots.Resize(workers)
	return s, c
}

// sharing returns a worker that sends the others all that it finds.
func (c *crew) sharing(worker int) *engine.Engine {
	return (*engine.Engine)(c.solvers[worker]).InGroup(engine.Group{Name: "crew", Send: func(entries []byte) {
		for i, other := range c.solvers {
			if i != worker {
				(*engine.Engine)(other).TakeEntries("crew", entries)
			}
		}
	}})
}

func (c *crew) Solve(ctx context.Context, p game.Position, goal solver.Goal, limits solver.Limits) (solver.Analysis, error) {
	i := <-c.idle
	defer func() { c.idle <- i }()
	a := (*solver.Solver)(c.sharing(i)).Solve(ctx, p, solver.Request{Goal: goal, Limits: limits})
	c.nodes.Add(a.Nodes)
	return a, nil
}

func (c *crew) Ask(ctx context.Context, p game.Position, q proved.Question, nodes uint64) (engine.Answer, string, error) {
	if ask := c.asks.Add(1); c.before != nil {
		if err := c.before(ctx, ask); err != nil {
			return engine.Answer{}, "", err
		}
	}
	select {
	case i := <-c.idle:
		defer func() { c.idle <- i }()
		answer := c.sharing(i).Ask(ctx, p, q, nodes)
		c.nodes.Add(answer.Nodes)
		return answer, strconv.Itoa(i), ctx.Err()
	case <-ctx.Done():
		return engine.Answer{}, "", ctx.Err()
	}
}

func holds(b solver.Bounds, value int) bool { return int(b.Lower) <= value && value <= int(b.Upper) }

// checkProof holds bounds and their line against the contract of solver.Proof.
func checkProof(t *testing.T, truth reference.Minimax, p game.Position, b solver.Bounds, line []game.Move) {
	t.Helper()
	if !holds(b, truth.Value(p)) {
		t.Fatalf("bounds %v, but the value is %d", b, truth.Value(p))
	}
	if len(line) > 0 && truth.MoveValue(p, line[0]) < int(b.Lower) {
		t.Fatalf("%v does not reach the bounds %v", line[0], b)
	}
	for _, move := range line {
		if err := p.Check(move); err != nil || b.Exact() && truth.MoveValue(p, move) != truth.Value(p) {
			t.Fatalf("%v in %v is illegal or not best (%v)", move, line, err)
		}
		p.Play(move)
	}
}

func checkAnalysis(t *testing.T, truth reference.Minimax, a solver.Analysis, goal solver.Goal) {
	t.Helper()
	checkProof(t, truth, a.Position, a.Bounds, a.Line)
	met := a.Exact() || goal == solver.GoalResult && a.Result().Settled() || goal == solver.GoalWin && (a.Lower > 0 || a.Upper <= 0)
	for _, m := range a.Moves {
		if !holds(m.Bounds, truth.MoveValue(a.Position, m.Move)) || goal == solver.GoalMoves && !m.Exact() {
			t.Fatalf("%v has bounds %v, but is worth %d", m.Move, m.Bounds, truth.MoveValue(a.Position, m.Move))
		}
	}
	end := a.Position
	for _, move := range a.Line {
		end.Play(move)
	}
	if !met || a.Result().Settled() && end.Status() == game.Ongoing {
		t.Fatalf("goal %d is left with bounds %v and the line %v", goal, a.Bounds, a.Line)
	}
}

var goals = []solver.Goal{solver.GoalWin, solver.GoalResult, solver.GoalFastest, solver.GoalMoves}

func TestTinyJobsAgreeWithMinimax(t *testing.T) {
	for _, rules := range game.AllRules() {
		t.Run(rules.String(), func(t *testing.T) {
			random, truth, store := rand.New(rand.NewPCG(8, uint64(rules))), reference.Minimax{}, solvertest.NewStore(t)
			for i, jobNodes := range []uint64{1, 3, 10} {
				s, c := newSplit(t, 1+2*i, jobNodes, store)
				for n := range 24 {
					p, goal := reference.Endgame(random, rules, 11), goals[n%len(goals)]
					a, err := s.Solve(t.Context(), p, solver.Request{Goal: goal})
					if err != nil {
						t.Fatal(err)
					}
					checkAnalysis(t, truth, a, goal)
				}
				if c.asks.Load() == 0 {
					t.Errorf("nothing was split into jobs of %d nodes", jobNodes)
				}
			}
			for p, proof := range store.Proofs {
				checkProof(t, truth, p, proof.Bounds, proof.Line)
			}
		})
	}
}

func TestDeepTreesAgreeWithTheLocalSolver(t *testing.T) {
	local := newSolver(t, nil)
	for _, rules := range game.AllRules() {
		random := rand.New(rand.NewPCG(9, uint64(rules)))
		s, _ := newSplit(t, 3, 200, nil)
		for n := range 6 {
			p, request := reference.Endgame(random, rules, 24), solver.Request{Limits: solver.Limits{Depth: n % 2 * 9}}
			want := local.Solve(t.Context(), p, solver.Request{})
			got, err := s.Solve(t.Context(), p, request)
			plies, decisive := want.Plies()
			inReach := request.Limits.Depth == 0 || decisive && plies <= request.Limits.Depth
			if err != nil || !holds(got.Bounds, int(want.Lower)) || inReach && (!got.Exact() || decisive && len(got.Line) != plies) {
				t.Errorf("%v, position %d: bounds %v, line %v, error %v; want %v", rules, n, got.Bounds, got.Line, err, want.Bounds)
			}
		}
	}
}

// ledger is workers that note the positions whose jobs they finish, and count those that an earlier run had.
type ledger struct {
	*crew
	earlier, finished map[game.Position]bool
	repeats           int
}

func (l *ledger) Ask(ctx context.Context, p game.Position, q proved.Question, nodes uint64) (engine.Answer, string, error) {
	answer, worker, err := l.crew.Ask(ctx, p, q, nodes)
	if err == nil {
		if l.earlier[p] {
			l.repeats++
		}
		l.finished[p] = q.AnsweredBy(answer.Steps[0].Bounds, p.ToMove())
	}
	return answer, worker, err
}

// How many nodes a second run saves is luck, as it may take another path. What it must not do is repeat a job.
func TestASecondRunKeepsFinishedWork(t *testing.T) {
	lost := errors.New("the submitter is gone")
	run := func(row cases.Row, store solver.Store, lastAsk uint64, earlier map[game.Position]bool) (*ledger, error) {
		s, c := newSplit(t, 1, 200, store)
		c.before = func(_ context.Context, ask uint64) error {
			if ask > lastAsk {
				return lost
			}
			return nil
		}
		l := &ledger{crew: c, earlier: earlier, finished: map[game.Position]bool{}}
		s.Workers = l
		a, err := s.Solve(t.Context(), row.Position, solver.Request{Goal: solver.GoalWin})
		if wins := row.Cells["wins"] == "yes"; err == nil && (a.Lower > 0 != wins || a.Upper > 0 != wins) {
			t.Errorf("%s: %v", row.Cells["id"], a.Bounds)
		}
		return l, err
	}
	var withStore, withoutStore int
	for _, row := range cases.Load("speed/standard-34") {
		const least, most = 2000, 30_000
		if a := newSolver(t, nil).Solve(t.Context(), row.Position, solver.Request{Goal: solver.GoalWin, Limits: solver.Limits{Nodes: most}}); a.Nodes < least || a.Nodes >= most {
			continue
		}
		whole, err := run(row, nil, 1<<30, nil)
		if err != nil {
			t.Fatal(err)
		}
		store := solvertest.NewStore(t)
		first, err := run(row, store, whole.asks.Load()*3/4, nil)
		if !errors.Is(err, lost) {
			t.Fatalf("the run that was cut short gave %v", err)
		}
		repeats := func(store solver.Store) int {
			second, err := run(row, store, 1<<30, first.finished)
			if err != nil {
				t.Fatal(err)
			}
			return second.repeats
		}
		withStore, withoutStore = withStore+repeats(store), withoutStore+repeats(nil)
		if third, err := run(row, store, 1<<30, nil); err != nil || third.nodes.Load() != 0 {
			t.Errorf("the third run gave %v after %d nodes", err, third.nodes.Load())
		}
	}
	if withStore != 0 || withoutStore == 0 {
		t.Errorf("the second runs repeated %d jobs, and %d without the store", withStore, withoutStore)
	}
}

func TestJobsThatNoLongerMatterAreCancelled(t *testing.T) {
	s, c := newSplit(t, 3, 50, nil)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	// The root's jobs are moves, of which any that wins will do.
	p := game.Start(game.Standard)
	sr := &search{Solver: s, root: &node{Value: proved.Open(), position: p, question: proved.Question{Plies: game.MaxPlies}}, jobs: map[*node]context.CancelFunc{}}
	sr.root.expand(s.engine().Ask(ctx, p, sr.root.question, 0).Branches)
	cancelled := make(chan struct{}, 3)
	c.before = func(ctx context.Context, _ uint64) error {
		<-ctx.Done()
		cancelled <- struct{}{}
		return ctx.Err()
	}
	for _, leaf := range sr.root.children[:3] {
		sr.start(ctx, leaf)
	}
	loses := proved.AtMost(proved.LossIn(60)).With(sr.root.children[1].Move)
	if err := sr.absorb(outcome{leaf: sr.root.children[1], answer: engine.Answer{Steps: []proved.Value{loses}}}); err != nil {
		t.Fatal(err)
	}
	if len(sr.jobs) != 0 || sr.root.Lower != proved.WinIn(61) || sr.root.Move != p.Moves()[1] {
		t.Fatalf("%d jobs are left, and the root has %v", len(sr.jobs), sr.root.Value)
	}
	for range 3 {
		<-cancelled
	}
}

// liar gives out one false record, and keeps what it is given apart from it.
type liar struct {
	*solvertest.Store
	about game.Position
	lie   solver.Proof
}

func (l liar) Proof(p game.Position) (solver.Proof, bool) { return l.lie, p == l.about }

func TestAFalseRecordGivesWayToTheWorkers(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(10, 10)), reference.Minimax{}
	for n := range 30 {
		p := reference.Endgame(random, game.AllRules()[n%len(game.AllRules())], 11)
		store := liar{solvertest.NewStore(t), p, solver.Proof{Bounds: solver.Bounds{Lower: 0, Upper: solver.WinIn(0)}, Line: p.Moves()[:1]}}
		if truth.Value(p) >= 0 {
			continue
		}
		s, _ := newSplit(t, 2, []uint64{1, 1000}[n%2], store)
		a, err := s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalMoves})
		if err != nil {
			t.Fatal(err)
		}
		checkAnalysis(t, truth, a, solver.GoalMoves)
		for p, proof := range store.Proofs {
			checkProof(t, truth, p, proof.Bounds, proof.Line)
		}
	}
}

func TestANodeLimitStopsTheJobs(t *testing.T) {
	s, _ := newSplit(t, 2, 100, nil)
	a, err := s.Solve(t.Context(), game.Start(game.Standard), solver.Request{Limits: solver.Limits{Nodes: 2000}})
	if err != nil || a.Result() != solver.Unknown || a.Nodes < 2000 || a.Nodes > 2200 {
		t.Errorf("got %v after %d nodes, with error %v", a.Result(), a.Nodes, err)
	}
}
