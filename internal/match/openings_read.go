package match

import (
	"fmt"
	"iter"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
)

// ReadOpenings returns the first count items as openings, all under the same rules.
// With needMoves they must begin on the empty board, as a Follower's do.
func ReadOpenings(items iter.Seq[input.Item], count int, needMoves bool) ([]Line, error) {
	var openings []Line
	for item := range items {
		if item.Err != nil {
			return nil, item.Failure()
		}
		switch end, rules := item.Position(), item.Start.Rules(); {
		case end.Status() != game.Ongoing:
			return nil, fmt.Errorf("%sthis game is over, so it is no opening: --ply N takes the first N plies of each", item.Place())
		case needMoves && item.Start != game.Start(rules):
			return nil, fmt.Errorf("%sCodinGame's protocol cannot pass a position: give the opening as moves", item.Place())
		case len(openings) > 0 && rules != openings[0].Start.Rules():
			return nil, fmt.Errorf("%sthis opening has %s rules and the first has %s: choose with --rules", item.Place(), rules, openings[0].Start.Rules())
		}
		if openings = append(openings, Line{item.Start, item.Moves()}); len(openings) == count {
			break
		}
	}
	return openings, nil
}
