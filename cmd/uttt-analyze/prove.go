package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/certificate/certify"
	reading "github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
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
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write the certificate to `FILE`, or - for standard output (required)"},
			&cli.StringFlag{Name: "guide", Usage: "prove a win by this `STRATEGY`: centre (X's from the start), or a certificate's file"},
		}, positionFlags()...),
		uses: usesInput | usesSearch,
		run:  runProve,
	}
}

func runProve(in *invocation) error {
	path := in.flags.String("out")
	if path == "" {
		return usageErrorf("prove needs --out FILE")
	} else if reading.IsOneOf(path, in.args...) {
		return usageErrorf("--out %s would replace the input", path)
	}
	item, err := in.soleItem()
	var file *atomicfile.File
	if err == nil && path != stdoutName {
		file, err = in.createFile(path)
	}
	if err != nil {
		return err
	}
	in.live.Set("Proving…")
	proof, err := certify.Job{Position: item.Position(), Limits: in.limits, Guide: in.flags.String("guide"), Files: in.reader(), Solver: in.openSolver}.Prove(in.ctx)
	in.live.Clear()
	if stopped, ok := errors.AsType[*certify.StoppedError](err); ok {
		if in.warnf("%v", stopped); file == nil {
			return nil
		}
		return in.printFinding(stopped)
	}
	switch {
	case err != nil:
		return err
	case file == nil:
		return proof.Write(in.stdout)
	}
	if err := proof.Write(file); err != nil {
		return err
	}
	if err := file.Commit(); err != nil {
		return err
	}
	return in.printFinding(certify.Proved(proof, path))
}
