package web

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/play"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

type replyRequest struct {
	place
	Strength int `json:"strength"`
}

// reply gives the engine's move in a game against the user.
func (s *Server) reply(ctx context.Context, request replyRequest) (view.Step, error) {
	p, err := request.position()
	switch {
	case err != nil:
		return nil, err
	case p.Status() != game.Ongoing:
		return nil, errors.New("the game is over")
	case request.Strength < 1 || request.Strength > play.FullStrength:
		return nil, fmt.Errorf("the strength must be from 1 to %d", play.FullStrength)
	}
	if err := s.slots.take(ctx); err != nil {
		return nil, err
	}
	defer s.slots.release()
	opponent := play.Opponent{
		Strength: request.Strength, Full: s.options.Solver, Weak: s.options.Weak, Limits: s.options.Limits,
		Random: rand.New(rand.NewPCG(rand.Uint64(), 0)),
	}
	if opponent.Limits == (solver.Limits{}) {
		opponent.Limits.Time = time.Second
	}
	move := opponent.Move(ctx, p)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return view.NewStep(p, move), nil
}
