// Package fit trains the network's weights on labelled positions.
package fit

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Sample is a labelled position, as the side to move sees it.
type Sample struct {
	Patterns [9]nnue.Pattern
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
func NewSample(p *game.Position) Sample {
	s := Sample{Forced: int8(p.Forced()), Rules: p.Rules()}
	for board := range s.Patterns {
		s.Patterns[board] = nnue.PatternOf(p, p.ToMove(), board)
	}
	return s
}

// encoder lists the inputs that a sample sets, in any symmetry.
type encoder struct {
	features [nnue.Patterns]nnue.Features
	images   [nnue.Patterns][game.Symmetries]nnue.Pattern
	boards   [game.Symmetries][9]int
}

func newEncoder() *encoder {
	e := new(encoder)
	for s := range game.Symmetries {
		for board := range 9 {
			e.boards[s][board] = game.NewMove(board, 0).Transform(s).Board()
		}
	}
	for p := range nnue.Pattern(nnue.Patterns) {
		e.features[p] = p.Features()
		for s := range game.Symmetries {
			e.images[p][s] = p.Transform(s)
		}
	}
	return e
}

func (e *encoder) appendInputs(inputs []uint16, sample *Sample, s game.Symmetry) []uint16 {
	add := func(first int, pattern nnue.Pattern) {
		for _, feature := range e.features[e.images[pattern][s]].List() {
			inputs = append(inputs, uint16(first)+uint16(feature))
		}
	}
	for board, pattern := range sample.Patterns {
		add(nnue.BoardInput(e.boards[s][board]), pattern)
	}
	if sample.Forced == game.Free {
		inputs = append(inputs, nnue.FreeMoveInput)
	} else {
		add(nnue.ForcedInput(e.boards[s][sample.Forced]), sample.Patterns[sample.Forced])
	}
	return append(inputs, uint16(nnue.RulesInput(sample.Rules)))
}
