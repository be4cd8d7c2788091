package match

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func TestParseTimeControl(t *testing.T) {
	for text, want := range map[string]string{
		"10+0.1": "10+0.1", "60": "60+0", "1m + 500ms": "60+0.5", ".5+0": "0.5+0",
		"": "", "0+1": "", "10+": "", "10+-1": "", "40/60": "", "1e9": "", "25h": "", "10+0,1": "",
	} {
		if got, err := ParseTimeControl(text); got.String() != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q and %v, want %q", text, got, err, want)
		}
	}
}

// steadyPlayer takes the same time for each move, and notes what its clock showed.
type steadyPlayer struct {
	takes time.Duration
	seen  [][2]time.Duration
}

func (s *steadyPlayer) ReadClocks(c Clocks) { s.seen = append(s.seen, c.Left) }

func (s *steadyPlayer) Move(ctx context.Context, soFar Line) (game.Move, error) {
	time.Sleep(s.takes)
	return firstMove(ctx, soFar)
}

func TestClocksRunDownAndTheGraceIsGivenOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const s = time.Second
		quick, slow := &steadyPlayer{takes: s}, &steadyPlayer{takes: 5 * s}
		opening := Line{game.Start(game.Standard), []game.Move{0x40, 0x04}}
		g := playGame(t.Context(), [2]Entrant{entrant(quick), entrant(slow)}, opening, Allowance{Clocks: TimeControl{9 * s, 2 * s}, Grace: 3 * s})
		if want := [][2]time.Duration{{10 * s, 9 * s}, {11 * s, 6 * s}, {12 * s, 3 * s}, {13 * s, 0}}; !slices.Equal(slow.seen, want) {
			t.Errorf("the clocks showed %v, want %v", slow.seen, want)
		}
		if g.Forfeit == nil || g.Forfeit.Fault != OutOfTime || g.Result != game.XWon {
			t.Errorf("got %v and forfeit %+v", g.Result, g.Forfeit)
		}
	})
}
