package main

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// line is a game, and what its earliest proved position leads to.
type line struct {
	rules      game.Rules
	moves      []game.Move
	provedFrom int
	result     game.Status
	// sampled holds the sizes of the positions, if their result is the same.
	sampled map[int]float64
}

func (l *line) at(ply int) game.Position {
	return variation.End(game.Start(l.rules), l.moves[:ply])
}

// mainLines returns those of the book's best first moves, played on by the engine to a ply.
func mainLines(ctx context.Context, s *solver.Solver, rules game.Rules, count, plies int) (lines []*line) {
	const nodesPerMove = 1_000_000
	page, _ := book.BuiltIn(rules).Page(game.Start(rules))
	for _, row := range page.Rows[:min(count, len(page.Rows))] {
		l := &line{rules: rules, moves: row.Line, sampled: map[int]float64{}}
		for p := l.at(len(l.moves)); p.Ply() < plies && p.Status() == game.Ongoing; p = l.at(len(l.moves)) {
			l.moves = append(l.moves, s.BestMove(ctx, p, solver.Request{Limits: solver.Limits{Nodes: nodesPerMove}}).Line[0])
		}
		l.provedFrom = len(l.moves)
		lines = append(lines, l)
	}
	return lines
}
