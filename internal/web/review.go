package web

import (
	"context"
	"errors"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/report"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// deeperReview is the least time for a game when the user asks for more.
const deeperReview = time.Minute

type reviewRequest struct {
	Record view.Record `json:"record"`
	Deeper bool        `json:"deeper"`
}

// reviewProgress is the part of the work that is done. The last of a stream has the review.
type reviewProgress struct {
	Done   float64      `json:"done"`
	Review *view.Review `json:"review,omitempty"`
}

func (s *Server) review(ctx context.Context, request reviewRequest, send func(any)) error {
	g, err := recordedGame(request.Record)
	if err != nil {
		return err
	}
	if len(g.Plies) == 0 {
		return errors.New("there are no moves to review")
	}
	if err := s.slots.take(ctx); err != nil {
		return err
	}
	defer s.slots.release()

	budget := annotate.Budget{Position: s.options.Limits, Game: s.options.GameTime}
	if request.Deeper {
		budget = annotate.Budget{Game: max(deeperReview, 2*s.options.GameTime)}
	}
	job := annotate.NewJob(g, budget)
	job.Progress = func(done float64) { send(reviewProgress{Done: done}) }
	review := annotate.Run(ctx, s.options.Solver, job)
	if ctx.Err() == nil {
		reviewed := report.Game{Item: notation.Item{Game: g, Notation: request.Record.Notation}, Review: review}
		send(reviewProgress{Done: 1, Review: new(reviewed.PageReview())})
	}
	return nil
}
