package match

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Record returns the first (0) or second (1) game of a pair as it goes in a game file.
func (m *Match) Record(pair Pair, gameIndex int) notation.Game {
	g := &pair.Games[gameIndex]
	record := notation.Game{
		Tags: []notation.Tag{
			{Name: "Round", Value: fmt.Sprintf("%d.%d", pair.Number, gameIndex+1)},
			{Name: "X", Value: m.Entrants[EntrantOf(gameIndex, game.X)].Name},
			{Name: "O", Value: m.Entrants[EntrantOf(gameIndex, game.O)].Name},
			{Name: "Result", Value: notation.ResultOf(g.Result)},
		},
		Start:     g.Start,
		Variation: notation.NewVariation(g.Moves),
		Result:    notation.ResultOf(g.Result),
	}
	if clocks := m.Allowance.Clocks.String(); clocks != "" {
		record.Tags = append(record.Tags, notation.Tag{Name: "TimeControl", Value: clocks})
	}
	if g.OpeningPlies > 0 {
		comment(&record, g.OpeningPlies, "end of the opening")
	}
	if g.LeftOpening != [2]bool{} {
		comment(&record, g.OpeningPlies+1, "not the move of the opening")
	}
	if f := g.Forfeit; f != nil {
		record.Tags = append(record.Tags, notation.Tag{Name: "Termination", Value: f.Fault.String()})
		comment(&record, len(g.Moves), fmt.Sprintf("%s forfeits: %s", render.SideName(f.Side), render.Safe(f.Cause.Error())))
	}
	return record
}

func comment(record *notation.Game, afterPlies int, text string) {
	comments := &record.Comments
	if afterPlies > 0 {
		comments = &record.Plies[afterPlies-1].Comments
	}
	*comments = append(*comments, text)
}
