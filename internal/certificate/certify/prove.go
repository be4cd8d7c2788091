package certify

import (
	"context"
	"errors"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Job is a position to prove.
type Job struct {
	Position game.Position
	// Limits bound the search, and their time the whole job.
	Limits solver.Limits
	// Guide is empty, "centre", or a certificate among the Files.
	Guide string
	Files *input.Reader
	// Solver is called once the guide has been accepted.
	Solver func() (*solver.Solver, error)
}

// Prove builds the certificate. If a limit or the context stops it, the error is a *StoppedError.
func (j Job) Prove(ctx context.Context) (*certificate.Certificate, error) {
	proof, err := j.build(ctx)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, &StoppedError{j.Position, "it was interrupted"}
	case errors.Is(err, certificate.ErrUnsolved) || errors.Is(err, context.DeadlineExceeded):
		return nil, &StoppedError{j.Position, "the limit was reached"}
	}
	return proof, err
}

func (j Job) build(ctx context.Context) (*certificate.Certificate, error) {
	guide, winner, err := j.guide(ctx)
	if err != nil {
		return nil, err
	}
	engine, err := j.Solver()
	if err != nil {
		return nil, err
	}
	if j.Limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.Limits.Time)
		defer cancel()
	}
	if guide == nil {
		return certificate.Prove(ctx, engine, j.Position, j.Limits, book.Move)
	}
	players := certificate.Players{Guide: guide, Search: certificate.SolverMoves(ctx, engine)}
	return certificate.Build(ctx, j.Position, certificate.WinFor(winner, &j.Position), players)
}

// guide returns the guide's moves, or nil, and the side that wins by them.
func (j Job) guide(ctx context.Context) (certificate.Chooser, game.Side, error) {
	rules := j.Position.Rules()
	switch j.Guide {
	case "":
		return nil, game.X, nil
	case "centre", "center":
		if rules.ShutsWonBoards() {
			return nil, game.X, fmt.Errorf("--guide centre sends O to won boards, which are shut under %s rules", rules)
		}
		return book.Centre, game.X, nil
	}
	loaded, err := readFile(ctx, j.Files, j.Guide, certificate.Load)
	if err != nil {
		return nil, game.X, fmt.Errorf("--guide takes centre or a certificate: %w", err)
	}
	guide, winner, ok := loaded.Guide()
	if !ok {
		err = fmt.Errorf("--guide: %s proves a draw, and a guide has to win", j.Guide)
	} else if theirs := loaded.Position.Rules(); theirs != rules {
		err = fmt.Errorf("--guide: %s is for %s rules, not %s", j.Guide, theirs, rules)
	}
	return guide, winner, err
}

// StoppedError says why a job has no certificate. It is an answer too: that the result is unknown.
type StoppedError struct {
	position game.Position
	cause    string
}

func (e *StoppedError) Error() string {
	return e.cause + " before the proof was complete, so no certificate was written"
}

// Text puts the answer in words.
func (e *StoppedError) Text() string {
	return fmt.Sprintf("Not proved: the result is unknown, under %s rules.\n", e.position.Rules())
}

// AddTo adds the answer's fields to a record.
func (e *StoppedError) AddTo(record *render.Record) {
	record.Position(e.position)
	record.Bounds(solver.Unbounded())
}
