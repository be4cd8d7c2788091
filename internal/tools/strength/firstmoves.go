package main

import (
	"context"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/tools/doctables"
)

// firstMoves run from the best to one of the worst.
var firstMoves = []game.Move{game.NewMove(4, 4), game.NewMove(4, 0), game.NewMove(0, 0), game.NewMove(1, 4)}

// firstMovesTable tests the calibration at a ply before any that it is fitted to. The clock alone makes the games differ.
func (m *measurement) firstMovesTable(ctx context.Context) error {
	s, err := newSelfPlayer()
	if err != nil {
		return err
	}
	defer s.Close()
	columns := []string{"shown → scored, for X"}
	for _, move := range firstMoves {
		columns = append(columns, fmt.Sprintf("`%v`", move))
	}
	doctables.PrintHeader(columns...)
	for _, rules := range m.rulesOr([]game.Rules{game.Standard, game.CodinGame}) {
		row, start := fmt.Sprintf("| `%v` |", rules), game.Start(rules)
		for _, move := range firstMoves {
			games := make([][]forecast, m.games)
			for i := range games {
				if games[i] = forX(m.selfPlay(ctx, s, start.After(move))); ctx.Err() != nil {
					return ctx.Err()
				}
			}
			row += cell(games, func(f forecast) bool { return f.ply == 1 })
		}
		fmt.Println(row)
	}
	return nil
}

// forX turns forecasts into those for X, ahead or not.
func forX(forecasts []forecast) []forecast {
	for i, f := range forecasts {
		if f.leader != game.X {
			forecasts[i] = forecast{leader: game.X, shown: 1 - f.shown, scored: 1 - f.scored, score: -f.score, ply: f.ply}
		}
	}
	return forecasts
}
