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
	shown, scored float64
	// score is what the estimate was calibrated from, at this ply.
	score estimate.Score
	ply   int
}

func newForecast(p *game.Position, shown float64) forecast {
	score := sort.Search(math.MaxInt16, func(s int) bool { return estimate.Score(s).Points(p) >= shown })
	return forecast{shown: shown, score: estimate.Score(score), ply: p.Ply()}
}

// selfPlay returns the estimates of the game with that number, up to where its result
// is proved. It leaves out those that are all but sure.
func (m *measurement) selfPlay(ctx context.Context, s *solver.Solver, rules game.Rules, number int) (forecasts []forecast) {
	const nearlySure = 0.999
	var leaders []game.Side
	var points [2]float64
	s.Clear()
	p := openingWithLead(ctx, s, rules, rand.New(rand.NewPCG(m.seed, uint64(number)<<8|uint64(rules))))
	for ctx.Err() == nil {
		a := s.BestMove(ctx, p, solver.Request{Limits: solver.Limits{Time: m.moveTime}})
		if a.Result().Settled() {
			points[p.ToMove()] = float64(1+min(max(a.Lower, -1), 1)) / 2
			points[p.ToMove().Other()] = 1 - points[p.ToMove()]
			break
		}
		shown, leader := a.Expected, p.ToMove()
		if shown < 0.5 {
			shown, leader = 1-shown, leader.Other()
		}
		if shown > 0.5 && shown < nearlySure {
			forecasts, leaders = append(forecasts, newForecast(&p, shown)), append(leaders, leader)
		}
		p.Play(a.Line[0])
	}
	for i, leader := range leaders {
		forecasts[i].scored = points[leader]
	}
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
