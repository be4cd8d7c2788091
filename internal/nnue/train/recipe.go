package train

import (
	"math/rand/v2"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Family is the rule sets that share networks, and the recipe for those.
type Family struct {
	Name string
	// A mix lists each rule set as often as its share of the games.
	ValueMix, GuideMix []game.Rules
	// ShardSize is the number of positions that are labelled at a time.
	ShardSize int
	Value     []ValueRound
	// GuideFrom is the round of Value, counted from 1, that the guide starts from.
	GuideFrom int
	Guide     []GuideRound
}

func pick(random *rand.Rand, mix []game.Rules) game.Rules { return mix[random.IntN(len(mix))] }

// ValueRound labels games with the network so far, and then trains a better one.
type ValueRound struct {
	Shards int
	// Nodes is the search behind each move.
	Nodes uint64
	// Window is how many rounds' labels to train on, counting this one.
	Window int
	// Draws is the number of samples trained on, and Rate the first learning rate.
	Draws int
	Rate  float64
}

// GuideRound is so many turns of labelling a shard and training on it.
type GuideRound struct {
	Turns               int
	FirstRate, LastRate float64
}

// Families returns the recipe of the embedded networks, for the rule sets in
// which a won board stays open and for those in which it is shut.
func Families() []Family {
	early := []ValueRound{
		{Shards: 4, Nodes: 200, Window: 1, Draws: 5e6, Rate: 3e-3},
		{Shards: 8, Nodes: 300, Window: 1, Draws: 10e6, Rate: 2e-3},
		{Shards: 15, Nodes: 400, Window: 2, Draws: 20e6, Rate: 2e-3},
	}
	open := []game.Rules{game.Original, game.Original, game.Original, game.OriginalBoth}
	return []Family{
		{
			Name: "open", ShardSize: 100_000, ValueMix: open, GuideMix: open,
			Value: slices.Concat(early, []ValueRound{
				{Shards: 30, Nodes: 200, Window: 2, Draws: 30e6, Rate: 2e-3},
				{Shards: 55, Nodes: 300, Window: 2, Draws: 70e6, Rate: 1.5e-3},
			}),
			GuideFrom: 4,
			Guide:     []GuideRound{{20, 2e-3, 1e-3}, {60, 1.5e-3, 2e-4}, {75, 1.5e-3, 1e-4}, {90, 1e-3, 5e-5}},
		},
		{
			Name: "shut", ShardSize: 100_000,
			ValueMix: []game.Rules{game.CodinGame, game.CodinGame, game.CodinGame, game.Standard, game.Standard, game.StandardBoth},
			GuideMix: []game.Rules{game.CodinGame, game.CodinGame, game.Standard, game.Standard, game.Standard, game.Standard, game.StandardBoth},
			Value: slices.Concat(early, []ValueRound{
				{Shards: 50, Nodes: 200, Window: 2, Draws: 45e6, Rate: 2e-3},
				{Shards: 70, Nodes: 300, Window: 2, Draws: 100e6, Rate: 1.5e-3},
			}),
			GuideFrom: 3,
			Guide:     []GuideRound{{20, 2e-3, 1e-3}, {40, 1.5e-3, 5e-4}, {25, 1.5e-3, 3e-4}, {50, 1.5e-3, 2e-4}, {30, 1e-3, 1e-4}, {40, 1e-3, 1e-4}},
		},
	}
}
