package batch

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// collector is a Sink that knows how much of what it holds has been flushed.
type collector struct {
	answers []Answer
	flushed atomic.Int32
	err     error
}

func (c *collector) Write(a *Answer) error {
	c.answers = append(c.answers, *a)
	return c.err
}

func (c *collector) Flush() error {
	c.flushed.Store(int32(len(c.answers)))
	return nil
}

// endgames returns rows with positions that no two of share.
func endgames(count int) []Row {
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]Row, count)
	for i := range rows {
		rows[i].Line, rows[i].Position = i+1, reference.Endgame(random, game.AllRules()[i%5], 7)
	}
	return rows
}

func badRow(line int, message string) (row Row) {
	row.Line, row.Err = line, errors.New(message)
	return row
}

// byMinimax is a SolveFunc whose lines have one move.
func byMinimax(_ context.Context, p game.Position, _ solver.Request) (solver.Analysis, error) {
	minimax := reference.Minimax{}
	a := solver.Analysis{Position: p, Nodes: 1}
	for _, m := range p.Moves() {
		a.Moves = append(a.Moves, solver.MoveValue{Move: m, Value: solver.Value{Bounds: exactly(solver.Score(minimax.MoveValue(p, m)))}, Line: []game.Move{m}})
	}
	slices.SortStableFunc(a.Moves, func(a, b solver.MoveValue) int { return int(b.Lower) - int(a.Lower) })
	a.Value, a.Line = a.Moves[0].Value, a.Moves[0].Line
	return a, nil
}

func unknown(p game.Position) solver.Analysis {
	return solver.Analysis{Position: p, Value: solver.Value{Bounds: solver.Unbounded(), Expected: 0.5}}
}

func TestAnswersKeepOrderWhileRowsRunAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const inFlight = 4
		rows := endgames(40)
		rows[7] = badRow(8, "bad")
		var running atomic.Int32
		var reachedLimit atomic.Bool
		pipeline := Pipeline{InFlight: inFlight, Solve: func(_ context.Context, p game.Position, _ solver.Request) (solver.Analysis, error) {
			now := running.Add(1)
			defer running.Add(-1)
			if now > inFlight {
				t.Errorf("%d calls at once", now)
			}
			reachedLimit.CompareAndSwap(false, now == inFlight)
			time.Sleep(time.Duration(1+p.Key().Slot%100) * time.Second)
			if p == rows[9].Position {
				return solver.Analysis{}, errors.New("lost")
			}
			return unknown(p), nil
		}}
		var sink collector
		if err := pipeline.Run(t.Context(), slices.Values(rows), &sink); err != nil || len(sink.answers) != len(rows) || !reachedLimit.Load() {
			t.Fatalf("%v, %d answers, all in flight: %v", err, len(sink.answers), reachedLimit.Load())
		}
		for i, a := range sink.answers {
			bad := i == 7 || i == 9
			if a.Line != i+1 || (a.Err != nil) != bad || !bad && a.Analysis.Position != rows[i].Position {
				t.Errorf("answer %d is for line %d, with error %v", i+1, a.Line, a.Err)
			}
		}
	})
}

func TestMirrorImagesAreSolvedOnce(t *testing.T) {
	originals := endgames(30)
	var rows []Row
	for i, row := range originals {
		for s := range game.Symmetries {
			rows = append(rows, Row{Position: row.Position.Transform(s + game.Symmetry(i))})
		}
	}
	var calls atomic.Int32
	pipeline := Pipeline{InFlight: 3, Request: solver.Request{Goal: solver.GoalMoves}}
	pipeline.Solve = func(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, error) {
		calls.Add(1)
		return byMinimax(ctx, p, r)
	}
	var sink collector
	if err := pipeline.Run(t.Context(), slices.Values(rows), &sink); err != nil || int(calls.Load()) != len(originals) {
		t.Fatalf("%v, %d calls for %d positions", err, calls.Load(), len(originals))
	}
	minimax := reference.Minimax{}
	for i, answer := range sink.answers {
		p, a := rows[i].Position, answer.Analysis
		if a.Position != p || answer.Repeat != (i%8 > 0) || answer.Repeat != (a.Nodes == 0) || a.Line[0] != a.Moves[0].Move {
			t.Fatalf("row %d: %+v", i, answer)
		}
		for _, m := range a.Moves {
			if p.Check(m.Move) != nil || m.Line[0] != m.Move || int(m.Lower) != minimax.MoveValue(p, m.Move) {
				t.Fatalf("row %d: %+v is not mirrored", i, m)
			}
		}
	}
}

func TestMemoryKeepsCostlyTasksLonger(t *testing.T) {
	rows, seen := endgames(50), newMemory(4, 2)
	for i := range rows {
		task, _, _ := seen.taskFor(&rows[i])
		if i == 0 {
			task.analysis.Nodes = costlyNodes
		}
		task.done.Store(true)
	}
	if len(seen.byCanonical) != 5 {
		t.Errorf("%d tasks are remembered, want 4 recent and 1 costly", len(seen.byCanonical))
	}
	for _, test := range []struct {
		row  int
		want bool
	}{{0, true}, {49, true}, {1, false}} {
		if _, _, repeat := seen.taskFor(&rows[test.row]); repeat != test.want {
			t.Errorf("row %d: remembered %v, want %v", test.row, repeat, test.want)
		}
	}
}

// untilStopped answers at once, but for the hard position.
func untilStopped(hard game.Position) SolveFunc {
	return func(ctx context.Context, p game.Position, _ solver.Request) (solver.Analysis, error) {
		if p == hard {
			<-ctx.Done()
		}
		return unknown(p), nil
	}
}

func forever(row Row, read *atomic.Int32) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for yield(row) {
			read.Add(1)
		}
	}
}

func TestReadingStopsAtTheWindow(t *testing.T) {
	for id, most := range map[string]int32{"": windowRows + 2, strings.Repeat("x", 1<<20): windowBytes>>20 + 1} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			row := Row{Position: game.Start(game.Original)}
			row.ID = id
			var read atomic.Int32
			go func() { _ = Pipeline{Solve: untilStopped(row.Position)}.Run(ctx, forever(row, &read), &collector{}) }()
			synctest.Wait()
			if read.Load() > most {
				t.Errorf("read %d rows ahead, want at most %d", read.Load(), most)
			}
			stop()
		})
	}
}

func TestAnswersAreFlushedBeforeAHardRowAndKeptOnInterrupt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		rows := endgames(6)
		var sink collector
		time.AfterFunc(time.Second, func() {
			if sink.flushed.Load() != 2 {
				t.Errorf("%d answers are out while the third row runs", sink.flushed.Load())
			}
			stop()
		})
		err := Pipeline{Solve: untilStopped(rows[2].Position)}.Run(ctx, slices.Values(rows), &sink)
		if !errors.Is(err, context.Canceled) || sink.flushed.Load() != 3 {
			t.Errorf("%v, with %d answers, want the three that were begun", err, sink.flushed.Load())
		}
	})
}

func TestSlowInputGetsEachAnswerAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sink collector
		rows := func(yield func(Row) bool) {
			for i, row := range endgames(3) {
				yield(row)
				if synctest.Wait(); int(sink.flushed.Load()) != i+1 {
					t.Errorf("row %d was not answered", i+1)
				}
			}
		}
		if err := (Pipeline{Solve: byMinimax}).Run(t.Context(), rows, &sink); err != nil {
			t.Error(err)
		}
	})
}

func TestFailedOutputStopsTheWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rows, sink := endgames(3), collector{err: errors.New("full")}
		if err := (Pipeline{Solve: untilStopped(rows[1].Position), InFlight: 2}).Run(t.Context(), slices.Values(rows), &sink); !errors.Is(err, sink.err) {
			t.Errorf("got %v, want the sink's error", err)
		}
	})
}

func TestTrackerShowsTimeLeftThenTheLastProof(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pipeline := Pipeline{Tracker: NewTracker(func() float64 { return -1 }), Solve: func(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, error) {
			a, _ := byMinimax(ctx, p, r)
			a.Nodes, a.Time = 6e6, 2*time.Second
			r.Progress(a)
			time.Sleep(10 * time.Second)
			return a, nil
		}}
		for at, parts := range map[time.Duration][]string{
			10500 * time.Millisecond: {"25%", "1 done", "32s left"},
			35 * time.Second:         {"line 4: 5s, 6.0M nodes, 3.0M/s", "moves settled: "},
		} {
			time.AfterFunc(at, func() {
				for _, part := range parts {
					if text := pipeline.Tracker.String(); !strings.Contains(text, part) {
						t.Errorf("after %v: %q lacks %q", at, text, part)
					}
				}
			})
		}
		if err := pipeline.Run(t.Context(), slices.Values(endgames(4)), &collector{}); err != nil {
			t.Error(err)
		}
	})
}
