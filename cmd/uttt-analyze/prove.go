package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const stdoutName = "-"

func proveCommand() command {
	return command{
		name:    "prove",
		args:    "POSITION",
		summary: "Write a certificate of a position's result",
		details: "A certificate holds an answer to every reply, and 'verify' checks it. There is no time limit by default.",
		examples: []string{
			"uttt-analyze prove start --guide centre --out start.cert",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the certificate to `FILE`, or - for standard output (required)"},
			&cli.StringFlag{Name: "guide", Usage: "prove a win by this `STRATEGY`: centre (X's from the start), or a certificate's file"},
			playFlag(),
		},
		uses: usesInput | usesSearch,
		run:  runProve,
	}
}

func runProve(in *invocation) error {
	path := in.flags.String("out")
	if path == "" {
		return usageErrorf("prove needs --out FILE")
	} else if isOneOf(path, in.args...) {
		return usageErrorf("--out %s would replace the input", path)
	}
	i, err := in.soleInput()
	if err != nil {
		return err
	}
	s, err := in.subjectOf(i)
	if err != nil {
		return err
	}
	if path != stdoutName {
		err = in.proveToFile(s.position, path)
	} else if cert, failure := in.prove(s.position); failure == nil {
		err = cert.Write(in.stdout)
	} else {
		err = failure
	}
	if errors.Is(err, certificate.ErrUnsolved) || errors.Is(err, context.DeadlineExceeded) {
		return in.reportUnproved(s.position)
	}
	return err
}

func (in *invocation) proveToFile(p game.Position, path string) error {
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	c, err := in.prove(p)
	if err != nil {
		return err
	}
	if err := c.Write(file); err != nil {
		return err
	}
	if err := file.Commit(); err != nil {
		return err
	}
	return in.writeClaim("Proved", certified{file: path, position: p, result: c.Result, plies: c.Plies, lines: c.Lines()})
}

func (in *invocation) prove(p game.Position) (*certificate.Certificate, error) {
	guide, winner, err := in.guide(p.Rules())
	if err != nil {
		return nil, err
	}
	engine, err := in.openSolver()
	if err != nil {
		return nil, err
	}
	ctx := in.ctx
	if in.limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, in.limits.Time)
		defer cancel()
	}
	in.live.Set("Proving…")
	defer in.live.Clear()
	if guide == nil {
		return certificate.Prove(ctx, engine, p, in.limits, book.Move)
	}
	return certificate.Build(ctx, p, certificate.WinFor(winner, &p), certificate.Players{Guide: guide, Search: certificate.SolverMoves(ctx, engine)})
}

// guide returns the moves that --guide names, or nil, and the side that wins by them.
func (in *invocation) guide(rules game.Rules) (certificate.Chooser, game.Side, error) {
	switch name := in.flags.String("guide"); name {
	case "":
		return nil, game.X, nil
	case "centre", "center":
		if rules.ShutsWonBoards() {
			return nil, game.X, fmt.Errorf("--guide centre sends O to won boards, which are shut under %s rules", rules)
		}
		return book.Centre, game.X, nil
	default:
		loaded, err := readCertificate(in, name, certificate.Load)
		if err != nil {
			return nil, game.X, fmt.Errorf("--guide takes centre or a certificate: %w", err)
		}
		guide, winner, ok := loaded.Guide()
		if !ok {
			err = fmt.Errorf("--guide: %s proves a draw, and a guide has to win", name)
		} else if theirs := loaded.Position.Rules(); theirs != rules {
			err = fmt.Errorf("--guide: %s is for %s rules, not %s", name, theirs, rules)
		}
		return guide, winner, err
	}
}

func (in *invocation) reportUnproved(p game.Position) error {
	in.warnf("the limit was reached before the proof was complete, so no certificate was written")
	switch {
	case in.flags.String("out") == stdoutName:
		return nil
	case !in.json():
		_, err := fmt.Fprintf(in.stdout, "Not proved: the result is unknown, under %s rules.\n", p.Rules())
		return err
	}
	var record render.Record
	record.Position(p)
	record.Bounds(solver.Unbounded())
	return in.printRecord(&record)
}
