package estimate

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func TestContemptAvoidsDrawsAndLeavesTheEstimateAlone(t *testing.T) {
	const positions = 400
	for _, rules := range game.AllRules() {
		plain, player := newSearcher(t, rules, AllTechniques), newSearcher(t, rules, AllTechniques)
		player.Playing = true
		random := rand.New(rand.NewPCG(3, uint64(rules)))
		var moreDraws float64
		var bias [2]Score
		for i := range positions {
			p, plies := reference.Game(random, rules)[8+i%7], 1+i%2
			got, want := player.Deepen(&p, plies, always), plain.Deepen(&p, plies, always)
			bias[i%2] += got.Score - want.Score
			if played, other := p.After(got.Line[0]), p.After(want.Line[0]); plies == 1 {
				moreDraws += plain.DrawChance(&played) - plain.DrawChance(&other)
			}
		}
		if worst := max(bias[0], -bias[0], bias[1], -bias[1]) / (positions / 2); (moreDraws < 0) != drawish(rules) || worst > fullContempt/32 {
			t.Errorf("%v: contempt adds %.3f draws, and moves the mean score by %d", rules, moreDraws, worst)
		}
	}
}

func TestContemptTouchesNeitherTheScoresOfMovesNorLaterPlay(t *testing.T) {
	plain, player := newSearcher(t, game.Standard, 0), newSearcher(t, game.Standard, 0)
	player.Playing = true
	positions := reference.Game(rand.New(rand.NewPCG(4, 4)), game.Standard)
	early, late := positions[6], positions[contemptEnds]
	move := player.Deepen(&early, 5, always).Line[0]
	got, _ := player.ScoreMove(&early, move, 5, 0)
	if want, _ := plain.ScoreMove(&early, move, 5, 0); !reflect.DeepEqual(got, want) {
		t.Errorf("after play, a move scores %+v and not %+v", got, want)
	}
	if got, want := player.Deepen(&late, 5, always), plain.Deepen(&late, 5, always); !reflect.DeepEqual(got, want) {
		t.Errorf("late in a game, play finds %+v and not %+v", got, want)
	}
}
