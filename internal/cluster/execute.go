package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// A worker holds every job to these limits, whatever the job asks for.
const (
	MaxJobNodes = 10_000_000_000
	longestJob  = 24 * time.Hour
)

// plainName keeps a name from widening the subject that it ends.
var plainName = regexp.MustCompile(`^[A-Za-z0-9]{1,64}$`)

// readHeader reports false for a message that names nobody to report to.
func readHeader(data []byte) (h header, ok bool) {
	ok = len(data) <= maxJobBytes && json.Unmarshal(data, &h) == nil && plainName.MatchString(h.Submitter)
	return h, ok
}

// readJob checks all of a job, and clamps its limits.
func readJob(h header, data []byte) (j job, p game.Position, err error) {
	if h.Version != version {
		return j, p, fmt.Errorf("it is of protocol version %d, and the worker speaks version %d", h.Version, version)
	}
	if err := json.Unmarshal(data, &j); err != nil {
		return j, p, errors.New("it is malformed")
	}
	if err := p.UnmarshalBinary(j.Position); err != nil {
		return j, p, err
	}
	if _, err := variation.Follow(p, j.Moves); err != nil {
		return j, p, err
	}
	switch {
	case j.Kind != solveJob && j.Kind != askJob && j.Kind != reviewJob:
		return j, p, errors.New("it is of no known kind")
	case j.Limits.Time < 0 || j.Limits.Depth < 0 || j.GameTime < 0 || j.Goal > solver.GoalMoveResults:
		return j, p, errors.New("its goal or limits are impossible")
	case j.Kind == askJob && (j.Question == nil || j.Question.Attacker > game.O || j.Question.Plies < 0 || j.Question.Plies > game.MaxPlies || p.Status() != game.Ongoing):
		return j, p, errors.New("its question is impossible")
	}
	if j.Limits.Nodes > MaxJobNodes || j.Limits.Nodes == 0 && j.Kind != reviewJob {
		j.Limits.Nodes = MaxJobNodes
	}
	j.Limits.Time, j.GameTime = min(j.Limits.Time, longestJob), min(j.GameTime, longestJob)
	j.Limits.Depth = min(j.Limits.Depth, game.MaxPlies)
	return j, p, nil
}

// do does a job that readJob has passed.
func (w *Worker) do(ctx context.Context, j job, p game.Position, progress func(done float64)) result {
	ctx, cancel := context.WithTimeout(ctx, longestJob)
	defer cancel()
	switch j.Kind {
	case askJob:
		return result{Answer: newAnswer(w.engineFor(j).Ask(ctx, p, proved.Question(*j.Question), j.Limits.Nodes))}
	case reviewJob:
		budget := annotate.Budget{Position: solver.Limits(j.Limits), Game: j.GameTime}
		return result{Review: newReview(annotate.Run(ctx, w.solver, annotate.Job{Start: p, Moves: j.Moves, Budget: budget, Progress: progress}))}
	default:
		request := solver.Request{Goal: j.Goal, Limits: solver.Limits(j.Limits)}
		return result{Analysis: newAnalysis((*solver.Solver)(w.engineFor(j)).Solve(ctx, p, request))}
	}
}
