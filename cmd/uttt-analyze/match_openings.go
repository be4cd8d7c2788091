package main

import (
	"cmp"

	"github.com/uttt-analyze/uttt-analyze/internal/match"
)

const mostOpeningPlies = 40

// matchOpenings returns from one to count openings, all under the same rules.
func matchOpenings(in *invocation, count int, needMoves bool) ([]match.Line, error) {
	if in.flags.IsSet("openings") {
		openings, err := match.ReadOpenings(in.reader().Files(in.ctx, in.flags.String("openings")), count, needMoves)
		return openings, cmp.Or(in.ctx.Err(), err)
	}
	if in.flags.IsSet("ply") {
		return nil, usageErrorf("--ply cuts the games of --openings; random openings take --opening-plies")
	}
	plies, err := in.intBetween("opening-plies", 0, mostOpeningPlies)
	if err != nil {
		return nil, err
	}
	return match.Generator{Rules: in.rules, Plies: plies, Seed: in.flags.Uint64("seed")}.Balanced(in.ctx, count)
}
