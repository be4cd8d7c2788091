package proved

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
)

// EndsAsProved is the one check of a line against settled bounds. It reports
// whether the line, which must be legal, is played out to a finished game, and if
// so whether that end agrees with the bounds: the same result, in no more plies
// than they allow, and in just so many where they are exact.
func (b Bounds) EndsAsProved(p game.Position, line []game.Move) (ends, agrees bool) {
	end := variation.End(p, line)
	if end.Status() == game.Ongoing {
		return false, false
	}
	score := Final(&end)
	for range line {
		score = score.OfMove()
	}
	switch {
	case b.Exact():
		return true, score == b.Lower
	case b.Lower > 0:
		return true, score >= b.Lower
	}
	return true, score <= b.Upper && b.Upper < 0
}
