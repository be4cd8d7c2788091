// Package fit trains the network's weights on labelled positions.
package fit

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Sample is a labelled position, as the side to move sees it.
type Sample struct {
	Patterns [nnue.Places]nnue.Pattern
	Forced   int8
	Rules    game.Rules
	// Output is the output that predicts Chance, as a logit.
	Output uint8
	// CostOutput is the output that predicts Cost, or 0 for none.
	CostOutput uint8
	Chance     float32
	Cost       float32
}

// NewSample returns the position without labels.
func NewSample(p *game.Position, race *nnue.Race) Sample {
	return Sample{Patterns: nnue.PatternsOf(p, race), Forced: int8(p.Forced()), Rules: p.Rules()}
}

// encoder lists the inputs that a sample sets, in any symmetry.
type encoder struct {
	// features is by kind of place: any board, then each overview. It fills as patterns turn up.
	features [1 + nnue.Places - 9][nnue.Patterns][game.Symmetries]nnue.Features
	places   [game.Symmetries][nnue.Places]int
}

func newEncoder() *encoder {
	e := new(encoder)
	for s := range game.Symmetries {
		for place := range nnue.Places {
			_, e.places[s][place] = nnue.Pattern(0).Transform(place, s)
		}
	}
	return e
}

func (e *encoder) appendInputs(inputs []uint16, sample *Sample, s game.Symmetry) []uint16 {
	for place, pattern := range sample.Patterns {
		features := &e.features[max(place-8, 0)][pattern][s]
		if len(features.List()) == 0 {
			image, _ := pattern.Transform(place, s)
			*features = image.Features(place)
		}
		inputs = appendFeatures(inputs, nnue.PlaceInput(e.places[s][place]), features)
		if place == int(sample.Forced) {
			inputs = appendFeatures(inputs, nnue.ForcedInput(e.places[s][place]), features)
		}
	}
	if sample.Forced == game.Free {
		inputs = append(inputs, nnue.FreeMoveInput)
	}
	return append(inputs, uint16(nnue.RulesInput(sample.Rules)))
}

func appendFeatures(inputs []uint16, first int, features *nnue.Features) []uint16 {
	for _, feature := range features.List() {
		inputs = append(inputs, uint16(first)+uint16(feature))
	}
	return inputs
}
