package upkeep

import (
	"context"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// refute searches for all that a proof claims, and says what is false, if anything.
// The answer means nothing if the context has ended.
func refute(ctx context.Context, engine *solver.Solver, p game.Position, proof solver.Proof) string {
	mover, bounds := p.ToMove(), proof.Bounds
	if !secures(ctx, engine, p, mover, bounds.Lower) {
		return shortfall(mover, bounds.Lower)
	}
	if !secures(ctx, engine, p, mover.Other(), -bounds.Upper) {
		return shortfall(mover.Other(), -bounds.Upper)
	}
	// The first move is to reach the lower bound, and under exact bounds so is every move.
	for ply, move := range proof.Line {
		if ply > 0 && !bounds.Exact() {
			break
		}
		mover, bounds = p.ToMove(), bounds.AfterMove()
		if p.Play(move); !secures(ctx, engine, p, mover, -bounds.Upper) {
			return fmt.Sprintf("%s, at ply %d of its line, does not keep that", move, ply+1)
		}
	}
	return ""
}

// secures reports whether a side gets at least a score, whoever is to move.
func secures(ctx context.Context, engine *solver.Solver, p game.Position, side game.Side, least solver.Score) bool {
	switch status := p.Status(); {
	case least <= solver.LossIn(0) || status == game.WonBy(side):
		return true
	case status != game.Ongoing:
		return status == game.Drawn && least <= 0
	case least == solver.LossIn(1) || least == solver.WinIn(0):
		return least < 0
	}
	_, secured := engine.Secure(ctx, p, side, least)
	return secured
}

// shortfall says what holds if a side does not get a score.
func shortfall(side game.Side, least solver.Score) string {
	plies := render.Plural(int(solver.WinIn(0)-max(least, -least)), "ply", "plies")
	switch {
	case least == solver.WinIn(game.MaxPlies):
		return render.SideName(side) + " cannot force a win"
	case least > 0:
		return render.SideName(side) + " cannot force a win in " + plies
	case least == 0:
		return render.SideName(side.Other()) + " can force a win"
	}
	return render.SideName(side.Other()) + " can win in fewer than " + plies
}
