package main

import (
	"cmp"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	mostOpeningPlies = 40
	// nodesToJudge is the search that tells how lopsided a random opening is.
	nodesToJudge = 2000
)

// matchOpenings returns from one to count openings, all under the same rules.
func (in *invocation) matchOpenings(count int, needMoves bool) (openings []match.Line, err error) {
	if in.flags.IsSet("openings") {
		openings, err = in.readOpenings(count, needMoves)
	} else {
		openings, err = in.randomOpenings(count)
	}
	if err = cmp.Or(in.ctx.Err(), err); err == nil && len(openings) < count {
		in.warnf("only %s for %d pairs of games, so games may repeat", render.Plural(len(openings), "opening", "openings"), count)
	}
	return openings, err
}

func (in *invocation) randomOpenings(count int) ([]match.Line, error) {
	plies, err := in.intBetween("opening-plies", 0, mostOpeningPlies)
	if err != nil {
		return nil, err
	}
	judge, err := solver.New(solver.Options{Threads: 1, HashBytes: minHashBytes})
	if err != nil {
		return nil, err
	}
	defer judge.Close()
	expected := func(p game.Position) float64 {
		return judge.BestMove(in.ctx, p, solver.Request{Limits: solver.Limits{Nodes: nodesToJudge}}).Expected
	}
	return match.Generator{Rules: in.rules, Plies: plies, Seed: in.flags.Uint64("seed"), Expected: expected}.Openings(count), nil
}

func (in *invocation) readOpenings(count int, needMoves bool) (openings []match.Line, err error) {
	in.readFile(in.flags.String("openings"), func(i input) bool {
		opening := match.Line{Start: i.Start, Moves: i.Moves()}
		switch end, rules := opening.Position(), i.Start.Rules(); {
		case i.Err != nil:
			err = i.Err
		case end.Status() != game.Ongoing:
			err = fmt.Errorf("%sthis game is over, so it is no opening", i.place())
		case needMoves && i.Start != game.Start(rules):
			err = fmt.Errorf("%sCodinGame's protocol cannot pass a position: give the opening as moves", i.place())
		case len(openings) > 0 && rules != openings[0].Start.Rules():
			err = fmt.Errorf("%sthis opening has %s rules and the first has %s: choose with --rules", i.place(), rules, openings[0].Start.Rules())
		}
		openings = append(openings, opening)
		return err == nil && len(openings) < count
	})
	return openings, err
}
