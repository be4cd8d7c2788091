package train

import (
	"math/rand/v2"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Family is the rule sets that share networks, and the recipe for those.
type Family struct {
	Name string
	// A mix lists each rule set as often as its share of the games. A family with no GuideMix has no guides.
	ValueMix, GuideMix []game.Rules
	// ShardSize is the number of positions that are labelled at a time.
	ShardSize int
	// Early holds the first generations of a value network that starts from nothing.
	// All others are like Later, until they stop gaining.
	Early []Generation
	Later Generation
	// Refiner follows each later generation, and the two share its match.
	Refiner Generation
	// Guide and Length make a guide and a length guide from nothing, and
	// MoreGuide improves either.
	Guide, Length, MoreGuide []GuideRound
	// GuideRefiner makes or improves the guide's refiner. Without rounds there is none.
	GuideRefiner []GuideRound
}

// HasGuides reports whether the family has more than a value network and its refiner.
func (f Family) HasGuides() bool { return len(f.GuideMix) > 0 }

func pick[T any](random *rand.Rand, among []T) T { return among[random.IntN(len(among))] }

// Generation labels games with the best value network so far, trains on them, and
// plays a match to see whether the outcome is better.
type Generation struct {
	Shards int
	// Nodes is the search behind each move of the games.
	Nodes uint64
	// ProofNodes is the most that an exact label may cost. Such labels help a weak network, and harm a strong one.
	ProofNodes uint64
	// Lambda is the share of a label that comes from the next position's.
	Lambda float64
	// Kept is the number of generations whose labels are trained on, this one included.
	Kept int
	// Draws is how often each label is trained on, and Rate the first learning rate.
	Draws int
	Rate  float64
	// RowShare is the first layer's share of the rate. A network that is nearly trained needs a small one.
	RowShare float64
	// Pairs is the length of the match, and MatchNodes the search behind its moves.
	Pairs      int
	MatchNodes uint64
}

// after returns the generation for a run in which so many have failed. Each failure
// doubles the effort: by turns with more labels, while they fit in memory, and with deeper ones.
func (g Generation) after(failures int) Generation {
	const mostShards = 200
	for failure := range failures {
		if failure%2 == 0 && 2*g.Shards <= mostShards {
			g.Shards, g.Pairs = 2*g.Shards, 2*g.Pairs
		} else {
			g.Nodes *= 2
		}
	}
	return g
}

// early returns a generation for a network that is still weak, whose labels lean on proofs and on how its games go on.
func early(shards int, nodes uint64, draws int, rate float64, pairs int) Generation {
	return Generation{Shards: shards, Nodes: nodes, ProofNodes: 4 * nodes, Lambda: 0.7, Kept: 2, Draws: draws, Rate: rate, RowShare: 1, Pairs: pairs, MatchNodes: nodes}
}

// GuideRound is so many turns of labelling a shard and training on it.
type GuideRound struct {
	Turns               int
	FirstRate, LastRate float64
}

func (g GuideRound) rate(turn int) float64 {
	return g.FirstRate + (g.LastRate-g.FirstRate)*float64(turn)/float64(g.Turns)
}

// Families returns the recipe of the embedded networks, for the rule sets in
// which a won board stays open, for those in which it is shut, and for codingame's values.
func Families() []Family {
	open := Family{
		Name: "open", ShardSize: 100_000,
		ValueMix: []game.Rules{game.Original, game.Original, game.Original, game.OriginalBoth},
		GuideMix: []game.Rules{game.Original, game.Original, game.Original, game.OriginalBoth},
		Early: []Generation{
			early(4, 50, 8, 3e-3, 200),
			early(8, 100, 8, 3e-3, 200),
			early(15, 200, 6, 2e-3, 400),
			early(30, 200, 6, 2e-3, 800),
			early(50, 200, 6, 2e-3, 1500),
			early(70, 300, 6, 1.5e-3, 1500),
		},
		Later:     Generation{Shards: 100, Nodes: 60, Lambda: 0.3, Kept: 2, Draws: 10, Rate: 7e-4, RowShare: 0.3, Pairs: 2000, MatchNodes: 1000},
		Refiner:   Generation{Shards: 100, Nodes: 120, Lambda: 0.8, Draws: 6, Rate: 2e-3},
		Guide:     []GuideRound{{20, 2e-3, 1e-3}, {60, 1.5e-3, 2e-4}, {75, 1.5e-3, 1e-4}, {130, 1.5e-3, 1e-4}, {160, 8e-4, 3e-5}},
		Length:    []GuideRound{{40, 2e-3, 3e-4}, {110, 1.5e-3, 1e-4}},
		MoreGuide: []GuideRound{{160, 8e-4, 3e-5}},
	}
	shut := open
	shut.Name = "shut"
	shut.ValueMix = append(slices.Repeat([]game.Rules{game.Standard}, 7), game.StandardBoth)
	shut.GuideMix = []game.Rules{game.CodinGame, game.CodinGame, game.Standard, game.Standard, game.Standard, game.Standard, game.StandardBoth}
	// Under the open rules a refiner undoes about as much of the fine-tuning as it adds.
	shut.GuideRefiner = []GuideRound{{200, 2e-3, 3e-5}}
	codinGame := Family{Name: "codingame", ShardSize: open.ShardSize, ValueMix: []game.Rules{game.CodinGame}, Early: open.Early, Later: open.Later, Refiner: open.Refiner}
	return []Family{open, shut, codinGame}
}

// Small returns the recipe cut down to seconds. It takes every step, and makes nothing of use.
func (f Family) Small() Family {
	generation, rounds := early(2, 20, 2, 1e-2, 10), []GuideRound{{Turns: 1, FirstRate: 1e-2}}
	f.ShardSize, f.Early, f.Later, f.Refiner = 500, []Generation{generation}, generation, generation
	f.Guide, f.Length, f.MoreGuide = rounds, rounds, rounds
	if f.GuideRefiner != nil {
		f.GuideRefiner = rounds
	}
	return f
}
