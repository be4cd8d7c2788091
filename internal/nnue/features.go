package nnue

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// Pattern is one small board as the side to move sees it. An undecided board is
// a number in base 3. A decided one keeps only its outcome, the rule set, and
// the cells that can still be played.
type Pattern uint16

const (
	livePatterns = 19683
	variants     = 3 // the most rule sets that one network serves
	outcomes     = 3 // see Outcome
	// Patterns is the number of patterns.
	Patterns = livePatterns + variants*outcomes*512
)

// A board's features, in order:
const (
	cellFeatures     = 0                      // an empty cell × its use to each side
	strengthFeatures = cellFeatures + 9*16    // how near each side is to the board
	outcomeFeatures  = strengthFeatures + 8*8 // rule set × outcome
	spareFeatures    = outcomeFeatures + 3*3  // a playable cell of a won board
	roomFeatures     = spareFeatures + 9      // how many of those there are
	boardFeatures    = roomFeatures + 7
)

// The network's inputs are each board's features, those of the forced board over
// again, a free move, the rule set, and the overviews' features.
const (
	forcedInputs = 9 * boardFeatures
	// FreeMoveInput is set when no board is forced.
	FreeMoveInput  = 2 * forcedInputs
	overviewInputs = FreeMoveInput + 1 + variants
	// Inputs is the number of inputs.
	Inputs = overviewInputs + (Places-9)*boardFeatures
)

// PlaceInput returns the input for a place's first feature.
func PlaceInput(place int) int {
	if place >= 9 {
		return overviewInputs + (place-9)*boardFeatures
	}
	return place * boardFeatures
}

// ForcedInput returns the input for the forced board's first feature.
func ForcedInput(board int) int { return forcedInputs + PlaceInput(board) }

// RulesInput returns the input that names the rule set.
func RulesInput(rules game.Rules) int { return FreeMoveInput + 1 + variant(rules) }

func variant(rules game.Rules) int {
	if rules.ShutsWonBoards() {
		return int(rules - game.Standard)
	}
	return int(rules)
}

// LivePattern returns the pattern of an undecided board.
func LivePattern(mine, theirs game.Mask) Pattern { return Pattern(mine.Ternary() + 2*theirs.Ternary()) }

// Outcome is how a board was decided.
type Outcome uint8

// The outcomes, for the side that sees the board.
const (
	Mine Outcome = iota
	Theirs
	Tied
)

// DecidedPattern returns the pattern of a decided board with some cells empty.
func DecidedPattern(rules game.Rules, outcome Outcome, empty game.Mask) Pattern {
	pattern := Pattern(livePatterns + (variant(rules)*outcomes+int(outcome))*512)
	if !rules.ShutsWonBoards() {
		pattern += Pattern(empty)
	}
	return pattern
}

// Decided reports whether the pattern is a DecidedPattern.
func (p Pattern) Decided() bool { return p >= livePatterns }

// PatternOf returns a board as the side sees it.
func PatternOf(p *game.Position, s game.Side, board int) Pattern {
	if !p.Decided().Has(board) {
		return LivePattern(p.Marks(s, board), p.Marks(s.Other(), board))
	}
	outcome := Tied
	if p.Won(s).Has(board) {
		outcome = Mine
	} else if p.Won(s.Other()).Has(board) {
		outcome = Theirs
	}
	return DecidedPattern(p.Rules(), outcome, p.Empty(board))
}

// Split returns the two sets that a live pattern is made of.
func (p Pattern) Split() (mine, theirs game.Mask) {
	both := threeCells[p%27] | threeCells[p/27%27]<<3 | threeCells[p/(27*27)%27]<<6
	return game.Mask(both), game.Mask(both >> 16)
}

// threeCells splits three digits of a pattern, with the opponent's marks in the upper half.
var threeCells = func() (table [27]uint32) {
	for digits := 1; digits < len(table); digits++ {
		table[digits] = table[digits/3]<<1 | [3]uint32{0, 1, 1 << 16}[digits%3]
	}
	return table
}()

// Turns reports whether the patterns at a place are pictures, which a symmetry changes.
func Turns(place int) bool { return place < choices }

// TransformPlace returns where the symmetry takes a place.
func TransformPlace(place int, s game.Symmetry) int {
	if place >= 9 {
		return place
	}
	return game.NewMove(place, 0).Transform(s).Board()
}

// Transform returns a pattern that Turns as the symmetry shows it.
func (p Pattern) Transform(s game.Symmetry) Pattern {
	if p.Decided() {
		room := game.Mask(p-livePatterns) & game.Full
		return p - Pattern(room) + Pattern(room.Transform(s))
	}
	mine, theirs := p.Split()
	return LivePattern(mine.Transform(s), theirs.Transform(s))
}

// Features is a short list of a board's features. Patterns that play alike have equal lists.
type Features struct {
	count uint8
	list  [11]uint8
}

// SoleFeature is the list for an input that stands alone.
func SoleFeature() Features { return Features{count: 1} }

// List returns the features, to be added to PlaceInput or ForcedInput.
func (f *Features) List() []uint8 { return f.list[:f.count] }

func (f *Features) add(feature int) {
	f.list[f.count] = uint8(feature)
	f.count++
}

// Features describes the pattern at a place.
func (p Pattern) Features(place int) Features {
	switch place {
	case myLines, theirLines:
		return linesFeatures(p)
	case choices:
		return choicesFeatures(p)
	case race:
		return raceFeatures(p)
	}
	return boardFeaturesOf(p)
}

func boardFeaturesOf(p Pattern) (f Features) {
	if p.Decided() {
		f.add(outcomeFeatures + int(p-livePatterns)/512)
		room := game.Mask(p-livePatterns) & game.Full
		if room != 0 {
			f.add(roomFeatures + min(room.Count(), 6))
		}
		for ; room != 0; room &= room - 1 {
			f.add(spareFeatures + room.First())
		}
		return f
	}
	mine, theirs := p.Split()
	me, them := prospectsOf(mine, theirs), prospectsOf(theirs, mine)
	f.add(strengthFeatures + me.strength()*8 + them.strength())
	for empty := game.Full &^ (mine | theirs); empty != 0; empty &= empty - 1 {
		cell := empty.First()
		f.add(cellFeatures + cell*16 + me.use(cell)*4 + them.use(cell))
	}
	return f
}

// prospects[n] holds the empty cells of a side's open lines that have n marks or more.
type prospects [3]game.Mask

func prospectsOf(mine, theirs game.Mask) prospects {
	open := ^tactics.LinesMeeting(theirs)
	return prospects{open.Boards() &^ mine, (open & tactics.LinesMeeting(mine)).Boards() &^ mine, (open & tactics.LinesMetTwice(mine)).Boards() &^ mine}
}

// use grades a cell from 0, on no open line, to 3, winning the board.
func (p *prospects) use(cell int) int {
	return int(p[0]>>cell&1 + p[1]>>cell&1 + p[2]>>cell&1)
}

// strength grades a side's hold on the board from 0, no open line, to 7, two winning cells.
func (p *prospects) strength() int {
	wins, threats := p[2].Count(), (p[1] &^ p[2]).Count()
	switch {
	case wins > 1:
		return 7
	case wins == 1 && threats > 1:
		return 6
	case wins == 1:
		return 5
	case threats > 0:
		return min(1+(threats+1)/2, 4)
	case p[0] != 0:
		return 1
	}
	return 0
}
