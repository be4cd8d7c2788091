package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/cluster"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const checkColumn = "check"

func solveCommand() command {
	return command{
		name:    "solve",
		args:    "FILE...",
		summary: "Solve a batch of positions, in input order",
		details: "A file has one position a line, or is a table (TSV, CSV, JSON Lines or a JSON array) with a position column and an optional id. " +
			"Other columns are carried through. A bad row gets its error in place, and the rest go on. There is no time limit unless you set one.",
		examples: []string{
			"uttt-analyze solve positions/cases/traps.tsv --goal result --check",
			"uttt-analyze solve positions/cases/endgames.tsv --goal moves --out answers.csv",
		},
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "goal", Value: "fastest", Usage: "the `GOAL` to prove: win (is it a forced win?), result, fastest (the result and its plies) or moves (every move exact)"},
			&cli.BoolFlag{Name: "check", Usage: "report the rows whose result, plies, wins or moves column disagrees"},
			outFlag(), plyFlag(), columnFlag(),
		}, submitterFlags(jobNodesFlag())...),
		uses:    usesInput | usesSearch,
		formats: batch.Formats(),
		run:     runSolve,
	}
}

func runSolve(in *invocation) error {
	name, err := parseChoice(in.flags.String("goal"), []string{"win", "result", "fastest", "moves"})
	if err != nil {
		return usageErrorf("--goal %q: %w", in.flags.String("goal"), err)
	}
	goal := map[string]solver.Goal{"win": solver.GoalWin, "result": solver.GoalResult, "fastest": solver.GoalFastest, "moves": solver.GoalMoves}[name]
	s, err := in.openSolver()
	if err != nil {
		return err
	}
	solve := func(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, error) {
		return s.Solve(ctx, p, r), nil
	}
	pipeline := batch.Pipeline{Solve: solve, InFlight: in.threadCount(), Request: solver.Request{Goal: goal, Limits: in.limits}}
	if in.flags.IsSet("queue") {
		queue, err := in.openQueue(s)
		if err != nil {
			return err
		}
		pipeline.Solve, pipeline.InFlight = queue.Solve, cluster.InFlight
		defer func() { in.notef("Jobs sent: %s.", render.Count(queue.Jobs())) }()
	}
	return in.solveRows(pipeline)
}

// solveRows runs the input through the pipeline, and sums up.
func (in *invocation) solveRows(pipeline batch.Pipeline) error {
	sink := &reportingSink{in: in, check: in.flags.Bool("check")}
	start, reader := time.Now(), in.reader()
	reader.Batch = true
	err := in.writeAnswers(func(out io.Writer) error {
		if in.live.Enabled() {
			pipeline.Tracker = batch.NewTracker(reader.Share)
			defer in.showLive(pipeline.Tracker.String)()
		}
		sink.Writer = batch.NewWriter(out, in.solveLayout(pipeline.Request.Goal, reader.NamesManyFiles(in.args)))
		if err := pipeline.Run(in.ctx, batch.Rows(reader.Args(in.ctx, in.args)), sink); err != nil || sink.readAny {
			return err
		}
		// A mistyped name of the input must not cost the earlier answers in --out.
		return sink.failure()
	})
	interrupted := errors.Is(err, context.Canceled)
	if err != nil && !interrupted {
		return err
	}
	if interrupted {
		in.notef("Interrupted.")
	}
	if sink.summary.Rows > 0 {
		in.notef("%s", sink.summary.Describe(time.Since(start)))
	}
	if sink.check {
		in.notef("%s", sink.summary.DescribeCheck())
	}
	if interrupted {
		return err
	}
	return sink.failure()
}

func (in *invocation) solveLayout(goal solver.Goal, manyFiles bool) batch.Layout {
	layout := batch.Layout{Format: in.answerFormat(), Moves: goal == solver.GoalMoves}
	if in.flags.Bool("check") {
		layout.Extra = []string{checkColumn}
	}
	if layout.Format == batch.Table && !manyFiles {
		layout.Without = []string{"file"}
	}
	return layout
}

// reportingSink counts and checks the answers on their way out.
type reportingSink struct {
	*batch.Writer
	in      *invocation
	check   bool
	readAny bool
	summary batch.Summary
}

func (s *reportingSink) Write(a *batch.Answer) error {
	s.summary.Add(a)
	s.readAny = s.readAny || a.WasRead()
	if s.check && a.Err == nil {
		agreement, reason := a.Check()
		s.summary.Checked[agreement]++
		if agreement != batch.NoClaim {
			a.Extra = []table.Field{{Name: checkColumn, Text: agreement.String()}}
		}
		if agreement == batch.Disagrees {
			s.in.notef("%s%s", a.Place(), reason)
		}
	}
	return s.Writer.Write(a)
}

func (s *reportingSink) failure() error {
	switch first := &s.summary.FirstBad; {
	case s.summary.BadRows == 1:
		return first.Failure()
	case s.summary.BadRows > 1:
		return fmt.Errorf("%w (the first of %s bad rows)", first.Failure(), render.Count(s.summary.BadRows))
	case s.summary.Checked[batch.Disagrees] > 0:
		return errReported
	case s.summary.Checked[batch.NoClaim] == s.summary.Rows:
		return errors.New("--check found nothing to check: the input needs a result, plies or wins column")
	}
	return nil
}
