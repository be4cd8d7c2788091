package fit

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// change is the inputs that a sample sets and clears, after the one before it. Positions
// of one game share most of their inputs, and rows are most of the cost of training.
type change struct{ added, removed []uint16 }

// group is some inputs that come and go together: a place's, the forced board's or the rule set's.
type group struct {
	first    uint16
	features nnue.Features
}

// encoder turns samples into changes, in any symmetry.
type encoder struct {
	// features is by kind of place: any board, then each overview. It fills as patterns turn up.
	features [1 + nnue.Places - 9][nnue.Patterns]nnue.Features
	turned   [game.Symmetries][nnue.Patterns]nnue.Pattern
	places   [game.Symmetries][nnue.Places]int

	groups  [chunk][nnue.Places + 2]group
	leaving [nnue.Inputs]bool
}

func newEncoder() *encoder {
	e := new(encoder)
	for s := range game.Symmetries {
		for place := range nnue.Places {
			e.places[s][place] = nnue.TransformPlace(place, s)
		}
		for pattern := range nnue.Pattern(nnue.Patterns) {
			e.turned[s][pattern] = pattern.Transform(s)
		}
	}
	return e
}

// encode gives the first sample of each run the change from no inputs at all.
func (e *encoder) encode(changes *[chunk]change, samples *[chunk]Sample, symmetries [chunk / run]game.Symmetry) {
	// The look-ups go first, so that they wait for memory together.
	for i := range samples {
		e.lookUp(&e.groups[i], &samples[i], symmetries[i/run])
	}
	for i := range changes {
		c := &changes[i]
		c.added, c.removed = c.added[:0], c.removed[:0]
		for j := range e.groups[i] {
			if i%run == 0 {
				e.replace(c, &group{}, &e.groups[i][j])
			} else {
				e.replace(c, &e.groups[i-1][j], &e.groups[i][j])
			}
		}
	}
}

func (e *encoder) lookUp(groups *[nnue.Places + 2]group, sample *Sample, s game.Symmetry) {
	for place, pattern := range sample.Patterns {
		if nnue.Turns(place) {
			pattern = e.turned[s][pattern]
		}
		features := &e.features[max(place-8, 0)][pattern]
		if len(features.List()) == 0 {
			*features = pattern.Features(place)
		}
		groups[place] = group{uint16(nnue.PlaceInput(e.places[s][place])), *features}
	}
	forced := group{nnue.FreeMoveInput, nnue.SoleFeature()}
	if sample.Forced != game.Free {
		forced = group{uint16(nnue.ForcedInput(e.places[s][sample.Forced])), groups[sample.Forced].features}
	}
	groups[nnue.Places], groups[nnue.Places+1] = forced, group{uint16(nnue.RulesInput(sample.Rules)), nnue.SoleFeature()}
}

func (e *encoder) replace(c *change, old, next *group) {
	if *old == *next {
		return
	}
	for _, feature := range old.features.List() {
		e.leaving[old.first+uint16(feature)] = true
	}
	for _, feature := range next.features.List() {
		input := next.first + uint16(feature)
		if !e.leaving[input] {
			c.added = append(c.added, input)
		}
		e.leaving[input] = false
	}
	for _, feature := range old.features.List() {
		input := old.first + uint16(feature)
		if e.leaving[input] {
			c.removed = append(c.removed, input)
		}
		e.leaving[input] = false
	}
}
