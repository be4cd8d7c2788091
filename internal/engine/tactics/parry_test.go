package tactics_test

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func TestASideThatIsParriedDoesNotWin(t *testing.T) {
	forEndgames(t, []game.Rules{game.Original, game.Standard, game.CodinGame}, func(p game.Position, truth reference.Minimax) (fired, right bool) {
		fired = tactics.Parried(&p) && !tactics.CannotWin(&p, p.ToMove())
		return fired, !fired || truth.Value(p) <= 0
	})
}

func TestABoardIsParriedOnlyWhereEveryThreatCanBeAnswered(t *testing.T) {
	const centre, corner, topRow, edges = 1 << 4, 1 << 0, 0b111, 0b010_101_010
	for name, c := range map[string]struct {
		board              int
		mine, theirs, shut game.Mask
		want               bool
	}{
		"tic-tac-toe is a draw":           {4, 0, 0, game.Full &^ centre, true},
		"a row goes unanswered":           {4, 0, 0, game.Full &^ centre &^ topRow, false},
		"an edge loses to the centre":     {4, centre, 1 << 1, game.Full &^ centre, false},
		"a corner holds the centre":       {8, centre, corner, game.Full &^ (1 << 8), true},
		"but not if the edges are quiet":  {8, centre, corner, game.Full &^ (1 << 8) &^ edges, false},
		"a threat is one mark from a win": {8, 0b011, centre, game.Full &^ (1 << 8), false},
	} {
		if got := tactics.HeldBoards().Parries(c.board, c.mine, c.theirs, c.shut); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}
