package nnue

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// What decides an endgame spans several boards, such as a cell that sends the
// opponent to a board that they can win and that completes their line. A small
// network finds that hard to put together, so four overviews spell it out. They
// are patterns like any board's, at places after the nine boards.
const (
	myLines = 9 + iota
	theirLines
	choices
	race
	// Places is the number of patterns that describe a position.
	Places
)

// PatternsOf returns the whole position as the side to move sees it. A guide
// is shown the race as well, and a value network none.
func PatternsOf(p *game.Position, r *Race) (patterns [Places]Pattern) {
	me := p.ToMove()
	for board := range 9 {
		patterns[board] = PatternOf(p, me, board)
	}
	patterns[myLines], patterns[theirLines], patterns[choices], patterns[race] = overviews(p, r)
	return patterns
}

func overviews(p *game.Position, r *Race) (mine, theirs, choices, race Pattern) {
	me := p.ToMove() & 1
	hopes := [2]game.Mask{p.Hopes(game.X), p.Hopes(game.O)}
	var clinchers [2]game.Mask
	if r != nil {
		q := proved.Question(*r)
		clinchers = [2]game.Mask{tactics.Clinchers(p, game.X, q), tactics.Clinchers(p, game.O, q)}
		var useful game.Mask
		race, useful = r.pattern(p)
		hopes[r.Attacker&1] &= useful | p.Claimed(r.Attacker)
	}
	return LinesPattern(p.Claimed(me), hopes[me]), LinesPattern(p.Claimed(me^1), hopes[me^1]), choicesPattern(p, clinchers), race
}

// LinesPattern is the big board, with a side's claims as its marks, and the
// boards that it cannot get as the opponent's.
func LinesPattern(claimed, hopes game.Mask) Pattern { return LivePattern(claimed, game.Full&^hopes) }

func linesFeatures(p Pattern) (f Features) {
	claimed, blocked := p.Split()
	prospects, open := prospectsOf(claimed, blocked), ^tactics.LinesMeeting(blocked)
	f.add(strengthFeatures + prospects.strength()*8 + min(open.Count(), 7))
	for boards := game.Full &^ (claimed | blocked); boards != 0; boards &= boards - 1 {
		board := boards.First()
		through := open & tactics.LinesMeeting(1<<board)
		f.add(cellFeatures + board*16 + prospects.use(board)*4 + min(through.Count(), 3))
	}
	return f
}

// A choices pattern packs small counts. With a forced board they are:
//
//	| 0 | danger 2 | trap 3 | capture 2 | freeing 1 | feeding 2 | quiet 3 |
//
// The last three count the safe moves by where they send the opponent: to a shut
// board, to one that they can win, or to neither. Capture is the best of those
// kinds among the moves that win the board. Trap says how few safe replies a move
// can leave, and danger counts the boards that would win the game for the opponent.
//
// With a free move they are:
//
//	| 1 | danger 2 | 000 | open boards 4 | their threats 2 | my threats 2 |
const freeChoice = 1 << 13

func choicesPattern(p *game.Position, clinchers [2]game.Mask) Pattern {
	me, board, shut := p.ToMove(), p.Forced(), p.Shut()
	threats, danger := p.Threats(me.Other()), tactics.Deciders(p, me.Other())|clinchers[me.Other()]
	if board == game.Free {
		return FreeChoices(shut, p.Threats(me), threats, danger)
	}
	safe, trap := tactics.CandidatesGiven(p, board, danger), 0
	if mine := tactics.Deciders(p, me) | clinchers[me]; mine != 0 {
		fewest := 3
		for targets := safe &^ shut; targets != 0; targets &= targets - 1 {
			fewest = min(fewest, (p.Empty(targets.First()) &^ (mine | shut)).Count())
		}
		trap = 4 - fewest
	}
	return Choices(safe, tactics.Captures(p, board), shut, threats, danger, trap)
}

// FreeChoices returns the choices pattern of a free move, from sets of boards.
func FreeChoices(shut, myThreats, theirThreats, danger game.Mask) Pattern {
	return Pattern(freeChoice | min(danger.Count(), 2)<<11 | (game.Full&^shut).Count()<<4 | min(theirThreats.Count(), 3)<<2 | min(myThreats.Count(), 3))
}

// Choices returns the choices pattern of a forced board with these safe cells and captures.
func Choices(safe, captures, shut, theirThreats, danger game.Mask, trap int) Pattern {
	safe &= game.Full
	captures &= safe
	loud := shut | theirThreats
	capture := counted[captures].upTo1 + counted[captures&^shut].upTo1 + counted[captures&^loud].upTo1
	moves := capture<<6 | counted[safe&shut].upTo1<<5 | counted[safe&theirThreats].upTo2<<3 | counted[safe&^loud].upTo4
	return Pattern(counted[danger&game.Full].upTo2)<<11 | Pattern(trap)<<8 | Pattern(moves)
}

// counted holds the size of each set, cut off at 1, 2 and 4.
var counted = func() (table [512]struct{ upTo1, upTo2, upTo4, _ uint8 }) {
	for m := range game.Full + 1 {
		size := uint8(m.Count())
		table[m].upTo1, table[m].upTo2, table[m].upTo4 = min(size, 1), min(size, 2), min(size, 4)
	}
	return table
}()

func choicesFeatures(p Pattern) (f Features) {
	field := func(shift, width int) int { return int(p) >> shift & (1<<width - 1) }
	next := 0
	add := func(value, values int) {
		f.add(next + value)
		next += values
	}
	danger := field(11, 2)
	if p&freeChoice != 0 {
		next = 160
		add(danger*10+field(4, 4), 30)
		add(field(0, 4), 16)
		return f
	}
	quiet, feeding, freeing, capture, trap := field(0, 3), field(3, 2), field(5, 1), field(6, 2), field(8, 3)
	add((quiet*3+feeding)*2+freeing, 30)
	add((capture*5+trap)*3+danger, 60)
	add(min(quiet+feeding, 4)*3+danger, 15)
	add(quiet*4+capture, 20)
	return f
}
