package compact

import (
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// small is what a pattern says of a small board, for the side that sees it so. It is packed,
// since a search waits for these more than it works on them.
//
//	| spoilable 32 | status 7 | 0 | pattern 15 | empty 9 |
type small uint64

func newSmall(status bigBoard, pattern nnue.Pattern, empty game.Mask) small {
	return small(status.gathered())<<25 | small(pattern)<<9 | small(empty)
}

// status is what the board would add to a bigBoard as board 0.
func (s small) status() bigBoard { return bigBoard(uint32(s)>>25) * everyByte & firstOfEachSet }

// spoilable is what it would add to those sets.
func (s small) spoilable() spoilable { return spoilable(s >> 32) }

// pattern is the board's own, where a mark has just decided it.
func (s small) pattern() nnue.Pattern { return nnue.Pattern(s>>9) & patternMask }

// empty holds the cells that can be played.
func (s small) empty() game.Mask { return game.Mask(s) & game.Full }

// smallNeeds is a board's share of each side's tactics.Needs.
type smallNeeds struct{ mine, theirs, toShut uint8 }

// smallBoards describes every pattern under one rule set. Its size spares a bounds check.
type smallBoards struct {
	of    [patternMask + 1]small
	needs [patternMask + 1]smallNeeds
	holds *tactics.Holds
}

const patternMask = 1<<15 - 1

var smallBoardsUnder = func() (under [game.CodinGame + 1]func() *smallBoards) {
	for rules := range under {
		under[rules] = sync.OnceValue(func() *smallBoards { return newSmallBoards(game.Rules(rules)) })
	}
	return under
}()

func newSmallBoards(rules game.Rules) *smallBoards {
	t := &smallBoards{holds: tactics.HeldBoards()}
	for room := range game.Full + 1 {
		for _, outcome := range [...]nnue.Outcome{nnue.Mine, nnue.Theirs, nnue.Tied} {
			t.addDecided(rules, outcome, room)
		}
	}
	for mine := range game.Full + 1 {
		// This counts down through the subsets of the other cells.
		for theirs, more := game.Full&^mine, true; more; theirs, more = (theirs-1)&game.Full&^mine, theirs != 0 {
			t.addMarked(rules, mine, theirs)
		}
	}
	return t
}

func (t *smallBoards) addDecided(rules game.Rules, outcome nnue.Outcome, room game.Mask) {
	if rules.ShutsWonBoards() && room != 0 {
		return
	}
	both := outcome == nnue.Tied && rules.TiesCountForBoth()
	mine, theirs := outcome == nnue.Mine || both, outcome == nnue.Theirs || both
	pattern := nnue.DecidedPattern(rules, outcome, room)
	t.of[pattern] = newSmall(flag(mine, myClaims)|flag(mine, myHopes)|flag(theirs, theirClaims)|flag(theirs, theirHopes)|flag(room == 0, shutBoards), pattern, room)
	t.needs[pattern] = smallNeeds{mine: uint8(tactics.MarksOnceDecided(mine)), theirs: uint8(tactics.MarksOnceDecided(theirs))}
}

func (t *smallBoards) addMarked(rules game.Rules, mine, theirs game.Mask) {
	pattern, empty := nnue.LivePattern(mine, theirs), game.Full&^(mine|theirs)
	if mine.HasLine() || theirs.HasLine() || empty == 0 {
		outcome := nnue.Tied
		if mine.HasLine() {
			outcome = nnue.Mine
		} else if theirs.HasLine() {
			outcome = nnue.Theirs
		}
		decided := nnue.DecidedPattern(rules, outcome, empty)
		t.of[pattern], t.needs[pattern] = t.of[decided], t.needs[decided]
		return
	}
	ties := rules.TiesCountForBoth()
	t.of[pattern] = newSmall(flag(ties || (mine|empty).HasLine(), myHopes)|flag(mine.Completions()&empty != 0, myThreats)|
		flag(ties || (theirs|empty).HasLine(), theirHopes)|flag(theirs.Completions()&empty != 0, theirThreats), pattern, empty)
	t.of[pattern] |= small(count(tactics.Spoilers(rules, mine, theirs) != 0)|count(tactics.Spoilers(rules, theirs, mine) != 0)<<16) << 32
	myMarks, toShut := tactics.MarksNeeded(rules, mine, theirs)
	theirMarks, _ := tactics.MarksNeeded(rules, theirs, mine)
	t.needs[pattern] = smallNeeds{uint8(myMarks), uint8(theirMarks), uint8(toShut)}
}

// steps holds what a mark in each cell adds to a pattern.
type steps [16]nnue.Pattern

// The steps of a mark of the side that sees the board, of its opponent, and of either in a decided board.
var mySteps, theirSteps, spareSteps = func() (mine, theirs, spare steps) {
	for cell := range 9 {
		mine[cell], theirs[cell], spare[cell] = nnue.LivePattern(1<<cell, 0), nnue.LivePattern(0, 1<<cell), -(nnue.Pattern(1) << cell)
	}
	return mine, theirs, spare
}()

func (s *steps) in(pattern nnue.Pattern) *steps {
	if pattern.Decided() {
		return &spareSteps
	}
	return s
}
