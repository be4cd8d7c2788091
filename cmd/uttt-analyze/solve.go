package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/cluster"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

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
	reader := in.reader()
	reader.Batch = true
	job, err := in.batchJob(reader)
	if err != nil {
		return err
	}
	s, err := in.openSolver()
	if err != nil {
		return err
	}
	job.Request, job.Check = solver.Request{Goal: goal, Limits: in.limits}, in.flags.Bool("check")
	job.Solve = func(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, error) {
		return s.Solve(ctx, p, r), nil
	}
	if in.flags.IsSet("queue") {
		queue, err := in.openQueue(s)
		if err != nil {
			return err
		}
		job.Solve, job.InFlight = queue.Solve, cluster.InFlight
		defer func() { in.notef("Jobs sent: %s.", render.Count(queue.Jobs())) }()
	}
	return quietly(job.Run(in.ctx))
}
