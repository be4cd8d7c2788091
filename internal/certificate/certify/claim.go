// Package certify does the work of the commands prove and verify.
package certify

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Claim is what a certificate's file proves.
type Claim struct {
	verb, file   string
	position     game.Position
	result       solver.Result
	plies, lines int
}

// Proved returns the claim of a certificate that has been written to the file.
func Proved(c *certificate.Certificate, file string) *Claim {
	return &Claim{verb: "Proved", file: file, position: c.Position, result: c.Result, plies: c.Plies, lines: c.Lines()}
}

// Text puts the claim in words.
func (c *Claim) Text() string {
	return fmt.Sprintf("%s: %s, under %s rules.\nPosition: %s\nCertificate: %s, %s\n",
		c.verb, c.words(), c.position.Rules(), notation.FormatPosition(c.position), render.Safe(c.file), render.Plural(c.lines, "line", "lines"))
}

// AddTo adds the claim's fields to a record.
func (c *Claim) AddTo(record *render.Record) {
	record.String("file", c.file)
	record.Position(c.position)
	record.String("result", c.result.String())
	if c.result != solver.Draw {
		record.Int("plies_at_most", c.plies)
	}
	record.Int("lines", c.lines)
}

func (c *Claim) words() string {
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
