package nnue

import (
	"sync"
	"sync/atomic"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// Sketch is what a refiner is told of a position: the patterns of the boards, then of each side's lines.
// It is told nothing that a symmetry would change, so it answers alike for all eight.
type Sketch struct {
	Patterns [choices]Pattern
	Forced   int8
	Rules    game.Rules
}

// SketchOf returns the position as the side to move sees it.
func SketchOf(p *game.Position) Sketch {
	patterns := PatternsOf(p, nil)
	return Sketch{[choices]Pattern(patterns[:]), int8(p.Forced()), p.Rules()}
}

// A board has one trait of each kind, in this order. Its stake is what it is worth to a side's big lines.
const (
	stakes, strengths = 16, 8

	roomTraits  = 0                                                    // strengths or outcome × playable cells
	myTraits    = roomTraits + (strengths*strengths+3*3)*10            // my stake × my strength × corner, edge or centre
	theirTraits = myTraits + stakes*strengths*3                        // theirs × the rule set
	stakeTraits = theirTraits + stakes*strengths*variants              // both stakes × forced, free or neither
	_           = uint(refiner.Traits - stakeTraits - stakes*stakes*3) // stops the build if they do not fit
)

// outline is a pattern's part of a sketch.
type outline struct {
	// stakes has four bits for each board, where the pattern is of lines.
	stakes       uint64
	room         uint16
	mine, theirs uint8
	cells        [9]refiner.Cell
}

// outlines is filled as patterns are met, since all of it would take a tenth of a short proof's time.
// Those in use then lie close together, and touch few pages.
var outlines struct {
	of     [Patterns]atomic.Pointer[outline]
	adding sync.Mutex
	count  int
	room   [Patterns]outline
}

func outlineOf(p Pattern) *outline {
	if o := outlines.of[p].Load(); o != nil {
		return o
	}
	return addOutline(p)
}

func addOutline(p Pattern) *outline {
	outlines.adding.Lock()
	defer outlines.adding.Unlock()
	if outlines.of[p].Load() == nil {
		outlines.room[outlines.count] = newOutline(p)
		outlines.of[p].Store(&outlines.room[outlines.count])
		outlines.count++
	}
	return outlines.of[p].Load()
}

// newOutline reads the features that the value network has of a pattern.
func newOutline(p Pattern) (o outline) {
	for cell := range o.cells {
		o.cells[cell] = refiner.Taken
	}
	features := boardFeaturesOf(p)
	for _, feature := range features.List() {
		switch f := int(feature); {
		case f < strengthFeatures:
			o.cells[f/refiner.Uses], o.room = refiner.Cell(f%refiner.Uses*refiner.CellStep), o.room+1
		case f < outcomeFeatures:
			o.mine, o.theirs = uint8((f-strengthFeatures)/strengths), uint8((f-strengthFeatures)%strengths)
			fallthrough
		case f < spareFeatures:
			o.room += uint16(f-strengthFeatures) * 10
		case f < roomFeatures:
			o.cells[f-spareFeatures], o.room = 0, o.room+1
		}
	}
	if !p.Decided() {
		features = linesFeatures(p)
		for _, f := range features.List()[1:] {
			o.stakes |= uint64(f%stakes) << (f / stakes * 4)
		}
	}
	return o
}

// boardPlaces tells a corner from an edge and from the centre.
var boardPlaces = [9]uint16{0, 1, 0, 1, 2, 1, 0, 1, 0}

// Draw sets the refiner's inputs.
func (s *Sketch) Draw(to *refiner.Position) {
	const elsewhere, here, free = 0, 1, 2
	rules, sent := uint16(variant(s.Rules)), uint16(elsewhere)
	if to.Forced = int(s.Forced); to.Forced == game.Free {
		sent = free
	}
	myStakes, theirStakes := outlineOf(s.Patterns[myLines]).stakes, outlineOf(s.Patterns[theirLines]).stakes
	for board, place := range &boardPlaces {
		o, b, mine, theirs := outlineOf(s.Patterns[board]), &to.Boards[board], uint16(myStakes%stakes), uint16(theirStakes%stakes)
		b.Traits[0] = roomTraits + o.room
		b.Traits[1] = myTraits + (mine*strengths+uint16(o.mine))*3 + place
		b.Traits[2] = theirTraits + (theirs*strengths+uint16(o.theirs))*variants + rules
		b.Traits[3] = stakeTraits + (mine*stakes+theirs)*3 + sent
		b.Cells = o.cells
		b.Cells[board] = o.cells[board] + refiner.Loop
		myStakes, theirStakes = myStakes/stakes, theirStakes/stakes
	}
	if to.Forced != game.Free {
		to.Boards[to.Forced].Traits[3] += here
	}
}
