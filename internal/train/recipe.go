package train

import (
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/fit"
)

// Family is the rule sets that share a network.
type Family struct {
	Name string
	// Mix lists each rule set as often as its share of the games.
	Mix []game.Rules
}

func (f Family) pick(random *rand.Rand) game.Rules { return f.Mix[random.IntN(len(f.Mix))] }

// Families returns the rule sets in which a won board stays open, and those in which it is shut.
func Families() []Family {
	return []Family{
		{"open", []game.Rules{game.Original, game.Original, game.Original, game.OriginalBoth}},
		{"shut", []game.Rules{game.CodinGame, game.CodinGame, game.CodinGame, game.Standard, game.Standard, game.StandardBoth}},
	}
}

// Round labels positions with the network so far, and then trains a better one.
type Round struct {
	// Shards is the number of files of labelled positions to make.
	Shards int
	// Nodes is the search behind a label: for each move of a game, or at most for a proof.
	Nodes uint64
	// Window is how many rounds' labels to train on, counting this one.
	Window int
	fit.Schedule
}

// Recipe is all the training of one family's two networks.
type Recipe struct {
	ShardSize    int
	Value, Guide []Round
	// GuideFrom is the round of Value, counted from 1, that the guide starts from.
	GuideFrom int
}

// Shipped returns the recipe of the embedded networks.
func Shipped() Recipe {
	return Recipe{
		ShardSize: 100_000,
		Value: []Round{
			{Shards: 4, Nodes: 200, Window: 1, Schedule: fit.Schedule{Samples: 5e6, Rate: 3e-3}},
			{Shards: 8, Nodes: 300, Window: 1, Schedule: fit.Schedule{Samples: 10e6, Rate: 2e-3}},
			{Shards: 15, Nodes: 400, Window: 2, Schedule: fit.Schedule{Samples: 20e6, Rate: 2e-3}},
			{Shards: 25, Nodes: 600, Window: 2, Schedule: fit.Schedule{Samples: 40e6, Rate: 2e-3}},
		},
		GuideFrom: 2,
		Guide: []Round{
			{Shards: 3, Nodes: 10_000, Window: 1, Schedule: fit.Schedule{Samples: 4e6, Rate: 3e-3}},
			{Shards: 8, Nodes: 50_000, Window: 1, Schedule: fit.Schedule{Samples: 10e6, Rate: 3e-3}},
		},
	}
}
