package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/reason"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/positions"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// puzzleRequest has no other limit than a person's patience: only a proof can judge an answer.
var puzzleRequest = solver.Request{Goal: solver.GoalFastest, Limits: solver.Limits{Time: 15 * time.Second}}

func puzzleSets() ([]string, error) {
	files, err := fs.ReadDir(positions.Puzzles, "puzzles")
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".tsv")
	}
	return names, err
}

func shippedPuzzles(ctx context.Context, request struct{ Set string }) (*Reading, error) {
	text, err := positions.Puzzles.ReadFile("puzzles/" + request.Set + ".tsv")
	if err != nil {
		return nil, fmt.Errorf("there is no set of puzzles named %q", request.Set)
	}
	return Read(new(input.Reader).Text(ctx, request.Set, bytes.NewReader(text)))
}

// solve gives the value of a puzzle's position, and its best move alone.
func (s *Server) solve(ctx context.Context, at place) (view.Analysis, error) {
	p, err := at.position()
	if err != nil {
		return view.Analysis{}, err
	}
	if err := s.slots.take(ctx); err != nil {
		return view.Analysis{}, err
	}
	defer s.slots.release()
	a := s.options.Solver.Solve(ctx, p, puzzleRequest)
	return view.NewAnalysis(p, a.Value, a.Moves[:min(len(a.Moves), 1)], a.Depth), ctx.Err()
}

// attempt judges a move in a puzzle. Its line goes on with the best defence, or the refutation.
func (s *Server) attempt(ctx context.Context, at moveAt) (view.Choice, error) {
	p, move, err := at.move()
	if err != nil {
		return view.Choice{}, err
	}
	if err := s.slots.take(ctx); err != nil {
		return view.Choice{}, err
	}
	defer s.slots.release()
	before, after := s.options.Solver.Solve(ctx, p, puzzleRequest), s.options.Solver.Solve(ctx, p.After(move), puzzleRequest)
	played := solver.MoveValue{
		Move: move, Line: append([]game.Move{move}, after.Line...),
		Value: solver.Value{Bounds: after.OfMove(), Expected: 1 - after.Expected},
	}
	verdict, err := judgeAttempt(before.Bounds, played.Bounds)
	if err != nil {
		return view.Choice{}, err
	}
	if verdict.Mark != "" {
		verdict.Reason = view.NewRefutation(reason.Of(p, played, before.Moves[0], notation.Native))
	}
	choice := view.NewChoice(p, played)
	choice.Verdict = &verdict
	return choice, ctx.Err()
}

// judgeAttempt accepts any proved win, since a slower one cannot be refuted.
func judgeAttempt(best, played solver.Bounds) (view.Verdict, error) {
	wrong := view.Verdict{Mark: "??", Proved: true}
	switch played.Result() {
	case solver.Win:
		if played.Upper < best.Lower {
			return view.Verdict{Text: "That wins too, though there was a quicker way", Proved: true}, nil
		}
		return view.Verdict{Text: "That wins", Proved: true}, nil
	case solver.Draw:
		wrong.Text = "That only draws"
	case solver.NoWin:
		wrong.Text = "That draws at best"
	case solver.Loss:
		wrong.Text = "That loses"
	default:
		return wrong, errors.New("that move could not be proved right or wrong in time")
	}
	return wrong, nil
}
