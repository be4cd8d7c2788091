package report

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestSummaryScoresEachPlayerOnEitherSide(t *testing.T) {
	var s Summary
	for _, text := range []string{
		`[X "Ada"] [O "Bo"] 5-5 5-1 {end of the opening} 1-1 1-0`,
		`[X "Bo"] [O "Ada"] 5-5 5-1 1/2-1/2`,
		`[X "Bo"] [O "Ada"] 5-5 *`,
		`[X "Bo"] [Result "0-1"] 0-1`,
		`start`,
	} {
		s.Add(reviewWithin(t, text, annotate.Budget{Position: solver.Limits{Nodes: 100}}))
	}
	s.Add(&Game{Item: notation.Item{Err: errors.New("broken")}})
	var got []string
	for _, p := range s.Players() {
		got = append(got, fmt.Sprint(p.Name, " games ", p.Games, " +", p.Wins, " =", p.Draws, " -", p.Losses, " score ", p.Score(), " moves ", p.Total().Moves))
	}
	want := []string{"Ada games 3 +1 =1 -0 score 1.5 moves 2", "Bo games 4 +0 =1 -2 score 0.5 moves 2", "O games 1 +1 =0 -0 score 1 moves 0"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestSummarySplitsMovesByPhaseAndCountsWinsThrownAway(t *testing.T) {
	item, err := notation.Parse(exampleText(t), notation.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// From here on, everything is soon proved.
	const skipped = 30
	item.Start, item.Plies = annotate.Positions(item.Start, item.Moves())[skipped], item.Plies[skipped:]
	g := reviewWithin(t, notation.Native.FormatGame(item.Game), annotate.Budget{Position: solver.Limits{Nodes: 1e9}})
	var s Summary
	s.Add(g)
	x := s.Players()[0]
	if moves := [3]int{x.Phases[0].Moves, x.Phases[1].Moves, x.Phases[2].Moves}; moves != [3]int{0, 3, 6} {
		t.Errorf("X's moves by phase are %v", moves)
	}
	// Plies 31 and 35 turn a win into a draw. O never had one.
	if x.WinsThrown != 2 || s.Players()[1].WinsThrown != 0 {
		t.Errorf("wins thrown away: %+v", s.Players())
	}
	for _, part := range []string{"Crosses", accuracyText(g.Review.Tally(game.X)), phaseText(x.Phases[annotate.Middlegame])} {
		if row := strings.Split(s.Text(render.Style{}), "\n")[1]; !strings.Contains(row, part) {
			t.Errorf("%q is missing from %q", part, row)
		}
	}
}
