package train

import (
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Family is the rule sets that share networks, and the recipe for those.
type Family struct {
	Name string
	// A mix lists each rule set as often as its share of the games.
	ValueMix, GuideMix []game.Rules
	// ShardSize is the number of positions that are labelled at a time.
	ShardSize int
	// Early holds the first generations of a value network that starts from nothing.
	// All others are like Later, until they stop gaining.
	Early []Generation
	Later Generation
	// Guide and Length make a guide and a length guide from nothing, and
	// MoreGuide improves either.
	Guide, Length, MoreGuide []GuideRound
}

func pick(random *rand.Rand, mix []game.Rules) game.Rules { return mix[random.IntN(len(mix))] }

// Generation labels games with the best value network so far, trains on them, and
// plays a match to see whether the outcome is better.
type Generation struct {
	Shards int
	// Nodes is the search behind each move, of the games and of the match.
	Nodes uint64
	// Kept is the number of generations whose labels are trained on, this one included.
	Kept int
	// Draws is how often each label is trained on, and Rate the first learning rate.
	Draws int
	Rate  float64
	// Pairs is the length of the match.
	Pairs int
}

// after returns the generation for a run in which so many have failed. Each failure
// doubles the effort: by turns with more labels, while they fit in memory, and with deeper ones.
func (g Generation) after(failures int) Generation {
	const mostShards = 120
	for failure := range failures {
		if failure%2 == 0 && 2*g.Shards <= mostShards {
			g.Shards, g.Pairs = 2*g.Shards, 2*g.Pairs
		} else {
			g.Nodes *= 2
		}
	}
	return g
}

// GuideRound is so many turns of labelling a shard and training on it.
type GuideRound struct {
	Turns               int
	FirstRate, LastRate float64
}

// Families returns the recipe of the embedded networks, for the rule sets in
// which a won board stays open and for those in which it is shut.
func Families() []Family {
	open := Family{
		Name: "open", ShardSize: 100_000,
		ValueMix: []game.Rules{game.Original, game.Original, game.Original, game.OriginalBoth},
		GuideMix: []game.Rules{game.Original, game.Original, game.Original, game.OriginalBoth},
		Early: []Generation{
			{Shards: 4, Nodes: 50, Kept: 2, Draws: 8, Rate: 3e-3, Pairs: 200},
			{Shards: 8, Nodes: 100, Kept: 2, Draws: 8, Rate: 3e-3, Pairs: 200},
			{Shards: 15, Nodes: 200, Kept: 2, Draws: 6, Rate: 2e-3, Pairs: 400},
			{Shards: 30, Nodes: 200, Kept: 2, Draws: 6, Rate: 2e-3, Pairs: 800},
			{Shards: 50, Nodes: 200, Kept: 2, Draws: 6, Rate: 2e-3, Pairs: 1500},
			{Shards: 70, Nodes: 300, Kept: 2, Draws: 6, Rate: 1.5e-3, Pairs: 1500},
		},
		Later:     Generation{Shards: 60, Nodes: 200, Kept: 4, Draws: 5, Rate: 1e-3, Pairs: 2000},
		Guide:     []GuideRound{{20, 2e-3, 1e-3}, {60, 1.5e-3, 2e-4}, {75, 1.5e-3, 1e-4}, {130, 1.5e-3, 1e-4}, {160, 8e-4, 3e-5}},
		Length:    []GuideRound{{40, 2e-3, 3e-4}, {110, 1.5e-3, 1e-4}},
		MoreGuide: []GuideRound{{160, 8e-4, 3e-5}},
	}
	shut := open
	shut.Name = "shut"
	shut.ValueMix = []game.Rules{game.CodinGame, game.CodinGame, game.CodinGame, game.Standard, game.Standard, game.StandardBoth}
	shut.GuideMix = []game.Rules{game.CodinGame, game.CodinGame, game.Standard, game.Standard, game.Standard, game.Standard, game.StandardBoth}
	return []Family{open, shut}
}

// Small returns the recipe cut down to seconds. It takes every step, and makes nothing of use.
func (f Family) Small() Family {
	generation, rounds := Generation{Shards: 2, Nodes: 20, Kept: 2, Draws: 2, Rate: 1e-2, Pairs: 10}, []GuideRound{{Turns: 1, FirstRate: 1e-2}}
	f.ShardSize, f.Early, f.Later = 500, []Generation{generation}, generation
	f.Guide, f.Length, f.MoreGuide = rounds, rounds, rounds
	return f
}
