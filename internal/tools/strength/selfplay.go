package main

import (
	"context"
	"math"
	"math/rand/v2"
	"sort"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// forecast is an estimate for the side that is ahead, and the points that it went on to score.
type forecast struct {
	leader        game.Side
	shown, scored float64
	// score is what the estimate was calibrated from, at this ply.
	score estimate.Score
	ply   int
}

// newForecast takes the expected score of the side to move.
func newForecast(p *game.Position, expected float64) forecast {
	f := forecast{leader: p.ToMove(), shown: expected, ply: p.Ply()}
	if expected < 0.5 {
		f.leader, f.shown = f.leader.Other(), 1-expected
	}
	f.score = estimate.Score(sort.Search(math.MaxInt16, func(s int) bool { return estimate.Score(s).Points(p) >= f.shown }))
	return f
}

func newSelfPlayer() (*solver.Solver, error) {
	s, err := solver.New(solver.Options{Threads: 1, HashBytes: 128 << 20})
	if err == nil {
		s.Warm()
	}
	return s, err
}

// selfPlay returns the estimates of a game from a position, up to where its result is proved.
func (m *measurement) selfPlay(ctx context.Context, s *solver.Solver, p game.Position) (forecasts []forecast) {
	var points [2]float64
	for ctx.Err() == nil {
		a := s.BestMove(ctx, p, solver.Request{Limits: solver.Limits{Time: m.moveTime}})
		if a.Result().Settled() {
			points[p.ToMove()] = float64(1+min(max(a.Lower, -1), 1)) / 2
			points[p.ToMove().Other()] = 1 - points[p.ToMove()]
			break
		}
		forecasts = append(forecasts, newForecast(&p, a.Expected))
		p.Play(a.Line[0])
	}
	for i, f := range forecasts {
		forecasts[i].scored = points[f.leader]
	}
	s.Clear()
	return forecasts
}

// openingWithLead draws an expected score, and then random openings until a short search gives one side about that.
// Most random openings are level or lost, and would leave few games to the bands between.
func openingWithLead(ctx context.Context, s *solver.Solver, rules game.Rules, random *rand.Rand) (p game.Position) {
	const mostLead, tolerance, leastPlies, mostPlies, nodesToJudge = 0.4, 0.025, 2, 16, 2000
	lead := mostLead * random.Float64()
	for ctx.Err() == nil {
		p = match.Generator{Rules: rules, Plies: leastPlies + random.IntN(mostPlies-leastPlies+1), Seed: random.Uint64()}.Openings(1)[0].Position()
		a := s.BestMove(ctx, p, solver.Request{Limits: solver.Limits{Nodes: nodesToJudge}})
		if math.Abs(math.Abs(a.Expected-0.5)-lead) < tolerance {
			break
		}
	}
	return p
}
