package main

import (
	"io"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const defaultEvalTime = 2 * time.Second

func evalCommand() command {
	return command{
		name:    "eval",
		args:    "POSITION|FILE",
		summary: "Show the verdict, the best line, and the value of every move",
		details: "The search stops early once every value is exact. Ctrl-C prints and stores what is known. " +
			"With no limit given, a position that the store knows is answered at once.",
		examples: []string{
			"uttt-analyze eval 5-5 5-1 1-5 --rules standard",
			"uttt-analyze eval positions/examples/endgame.txt --time 10s --svg board.svg",
		},
		flags: []cli.Flag{
			plyFlag(), playFlag(), columnFlag(),
			&cli.StringFlag{Name: "svg", Usage: "also draw the board and its values in `FILE` (one position only)"},
			&cli.StringFlag{Name: "time", Usage: "search each position for at most this `DURATION` (default: 2s; no limit with --nodes or --depth)"},
		},
		uses: usesInput | usesSearch,
		run:  runEval,
	}
}

func runEval(in *invocation) error {
	if in.flags.IsSet("svg") {
		return in.evalWithPicture(in.flags.String("svg"))
	}
	// Input that is all broken needs neither a table nor a store.
	open := sync.OnceValues(in.openSolver)
	return in.eachItem(func(s *inputItem) error {
		engine, err := open()
		if err != nil {
			return err
		}
		return in.printAnalysis(s, in.evaluate(engine, s))
	})
}

func (in *invocation) evalWithPicture(path string) error {
	switch {
	case path == "" || path == stdinName:
		return usageErrorf("--svg must name a file")
	case isOneOf(path, in.args...):
		return usageErrorf("--svg %s would replace the input", path)
	}
	item, err := in.soleItem()
	s := &item
	if err != nil {
		return err
	}
	// The file is made first, so that a bad path does not cost a long search.
	return atomicfile.Write(path, func(picture io.Writer) error {
		engine, err := in.openSolver()
		if err != nil {
			return err
		}
		analysis := in.evaluate(engine, s)
		_ = in.printAnalysis(s, analysis) // A closed pipe must not cost the picture.
		_, err = io.WriteString(picture, in.reportOn(s).SVG(analysis))
		return err
	})
}

func (in *invocation) evaluate(engine *solver.Solver, s *inputItem) *solver.Analysis {
	request := solver.Request{Goal: solver.GoalMoves, Limits: in.limits}
	if !in.limited() {
		request.Limits.Time, request.Recall = defaultEvalTime, true
	}
	if in.live.Enabled() {
		request.Progress = func(a solver.Analysis) { in.live.Set(in.reportOn(s).Progress(&a)) }
		defer in.live.Clear()
	}
	analysis := engine.Evaluate(in.ctx, s.Position(), request)
	return &analysis
}

func (in *invocation) printAnalysis(s *inputItem, a *solver.Analysis) error {
	if !in.json() {
		return in.printBlock(in.reportOn(s).Analysis(a))
	}
	var record render.Record
	record.Analysis(a)
	record.MoveValues(a.Moves)
	return in.printRecord(&record)
}
