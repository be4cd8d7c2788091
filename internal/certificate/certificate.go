package certificate

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Certificate is a proof of a position's result, for the side to move.
type Certificate struct {
	Position game.Position
	Result   solver.Result
	// Plies is the most that a win or a loss takes.
	Plies int
	parts []part
}

type part struct {
	side game.Side
	lines
}

// sides returns whose strategies prove the result, in the order of the file.
func sides(p *game.Position, result solver.Result) []game.Side {
	switch result {
	case solver.Win:
		return []game.Side{p.ToMove()}
	case solver.Loss:
		return []game.Side{p.ToMove().Other()}
	}
	return []game.Side{game.X, game.O}
}

// WinFor returns the result that the side to move has if the given side wins.
func WinFor(winner game.Side, p *game.Position) solver.Result {
	if p.ToMove() == winner {
		return solver.Win
	}
	return solver.Loss
}

// Build proves a win, a draw or a loss by playing the players' moves against
// every reply. It fails if they do not reach the result.
func Build(ctx context.Context, p game.Position, result solver.Result, players Players) (*Certificate, error) {
	return buildWithin(ctx, p, result, players, verify.MaxLines)
}

func buildWithin(ctx context.Context, p game.Position, result solver.Result, players Players, maxLines int) (*Certificate, error) {
	if !result.Settled() {
		return nil, fmt.Errorf("there is no certificate for the result %q", result)
	}
	c := &Certificate{Position: p, Result: result}
	for _, side := range sides(&p, result) {
		strategy := newStrategy(side, result != solver.Draw, symmetriesWorthTrying(&p))
		b := builder{Strategy: strategy, ctx: ctx, root: p, Players: players, maxLines: maxLines - c.Lines() - 1}
		plies, err := b.build()
		if err != nil {
			return nil, err
		}
		if strategy.mustWin {
			c.Plies = plies
		}
		c.parts = append(c.parts, part{side, b.lines})
	}
	return c, nil
}

// symmetriesWorthTrying leaves mirror images out unless the position has few
// marks or a symmetry of its own: other positions almost never lead to two.
func symmetriesWorthTrying(p *game.Position) game.Symmetry {
	const fewMarks = 20
	if p.Ply() < fewMarks {
		return game.Symmetries
	}
	for symmetry := game.Symmetry(1); symmetry < game.Symmetries; symmetry++ {
		if mirrored := p.Transform(symmetry); mirrored.Key() == p.Key() {
			return game.Symmetries
		}
	}
	return 1
}

// Lines returns the length of the certificate's text.
func (c *Certificate) Lines() int {
	const headerAndEnd = 4
	count := headerAndEnd
	for _, part := range c.parts {
		count += 1 + len(part.starts)
	}
	return count
}

// Write writes the certificate's text.
func (c *Certificate) Write(w io.Writer) error {
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	fmt.Fprintf(out, "%s 1\nposition %s\nresult %s", verify.Magic, notation.FormatPosition(c.Position), c.Result)
	if c.Result != solver.Draw {
		fmt.Fprint(out, " ", c.Plies)
	}
	fmt.Fprintln(out)
	for _, part := range c.parts {
		fmt.Fprintln(out, "strategy", part.side)
		for _, start := range part.starts {
			rest := part.text[start:]
			_, _ = out.Write(rest[:bytes.IndexByte(rest, '\n')+1])
		}
	}
	fmt.Fprintln(out, "end")
	return out.Flush()
}
