package main

import (
	"fmt"
	"io"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func verifyCommand() command {
	return command{
		name:     "verify",
		args:     "FILE...",
		summary:  "Check a certificate against every reply",
		details:  "The check has its own rules and uses nothing of the solver. A certificate that fails is named with the line and the moves at fault.",
		examples: []string{"uttt-analyze verify positions/opening/original.cert"},
		run:      runVerify,
	}
}

func runVerify(in *invocation) (failure error) {
	for _, name := range in.fileNames() {
		err := in.verifyFile(name)
		if in.ctx.Err() != nil {
			break
		}
		if err != nil {
			in.reportError(err)
			failure = errReported
		}
	}
	return failure
}

func (in *invocation) verifyFile(name string) error {
	claim, err := readCertificate(in, name, verify.Check)
	if err != nil {
		return err
	}
	position, err := notation.ParsePosition(claim.Position)
	if err != nil {
		return fmt.Errorf("%s%w", placeOf(name, 2), err)
	}
	result := map[string]solver.Result{"win": solver.Win, "draw": solver.Draw, "loss": solver.Loss}[claim.Result]
	return in.writeClaim("Verified", certified{file: name, position: position, result: result, plies: claim.Plies, lines: claim.Lines})
}

// readCertificate gives read the file's text until the invocation ends, and names the file in an error.
func readCertificate[T any](in *invocation, name string, read func(io.Reader) (T, error)) (value T, err error) {
	file, err := in.openFile(name)
	if err != nil {
		return value, err
	}
	defer file.Close()
	if value, err = read(textio.NewReader(readerUntil{in.ctx, file})); err != nil {
		err = fmt.Errorf("%s%w", placeOf(name, 0), err)
	}
	return value, err
}

// certified is what a certificate's file proves.
type certified struct {
	file         string
	position     game.Position
	result       solver.Result
	plies, lines int
}

func (in *invocation) writeClaim(verb string, c certified) error {
	if !in.json() {
		_, err := fmt.Fprintf(in.stdout, "%s: %s, under %s rules.\nPosition: %s\nCertificate: %s, %s\n",
			verb, c.words(), c.position.Rules(), notation.FormatPosition(c.position), render.Safe(c.file), render.Plural(c.lines, "line", "lines"))
		return err
	}
	var record render.Record
	record.String("file", c.file)
	record.Position(c.position)
	record.String("result", c.result.String())
	if c.result != solver.Draw {
		record.Int("plies_at_most", c.plies)
	}
	record.Int("lines", c.lines)
	return in.printRecord(&record)
}

func (c *certified) words() string {
	winner := c.position.ToMove()
	switch {
	case c.position.Status() != game.Ongoing:
		return render.Outcome(c.position.Status())
	case c.result == solver.Draw:
		return "a draw, as neither side can force a win"
	case c.result == solver.Loss:
		winner = winner.Other()
	}
	return fmt.Sprintf("%s wins in at most %s", render.SideName(winner), render.Plural(c.plies, "ply", "plies"))
}
