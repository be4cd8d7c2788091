package nnue

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// What decides an endgame spans several boards, such as a cell that sends the
// opponent to a board that they can win and that completes their line. A small
// network finds that hard to put together, so three overviews spell it out. They
// are patterns like any board's, at places after the nine boards.
const (
	myLines = 9 + iota
	theirLines
	choices
	// Places is the number of patterns that describe a position.
	Places
)

// PatternsOf returns the whole position as the side to move sees it.
func PatternsOf(p *game.Position) (patterns [Places]Pattern) {
	me := p.ToMove()
	for board := range 9 {
		patterns[board] = patternOf(p, me, board)
	}
	patterns[myLines], patterns[theirLines], patterns[choices] = linesPattern(p, me), linesPattern(p, me.Other()), choicesPattern(p)
	return patterns
}

// linesPattern is the big board, with the side's claims as its marks, and the
// boards that it cannot get as the opponent's.
func linesPattern(p *game.Position, s game.Side) Pattern {
	return ternary[p.Claimed(s)&game.Full] + 2*ternary[game.Full&^p.Hopes(s)]
}

func linesFeatures(p Pattern) (f Features) {
	claimed, blocked := p.split()
	prospects := prospectsOf(claimed, blocked)
	var through [9]int
	open := 0
	for _, line := range game.Lines() {
		if line&blocked == 0 {
			open++
			for ; line != 0; line &= line - 1 {
				through[line.First()]++
			}
		}
	}
	f.add(strengthFeatures + prospects.strength()*8 + min(open, 7))
	for boards := game.Full &^ (claimed | blocked); boards != 0; boards &= boards - 1 {
		board := boards.First()
		f.add(cellFeatures + board*16 + prospects.use(board)*4 + min(through[board], 3))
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

func choicesPattern(p *game.Position) Pattern {
	me, board := p.ToMove(), p.Forced()
	threats := p.Threats(me.Other())
	danger := min(tactics.Deciders(p, me.Other()).Count(), 2) << 11
	if board == game.Free {
		return Pattern(freeChoice | danger | (game.Full&^p.Shut()).Count()<<4 | min(threats.Count(), 3)<<2 | min(p.Threats(me).Count(), 3))
	}
	safe, shut := tactics.Candidates(p, board), p.Shut()
	captures := tactics.Captures(p, board) & safe
	capture := min(captures.Count(), 1) + min((captures&^shut).Count(), 1) + min((captures&^(shut|threats)).Count(), 1)
	trap := 0
	if mine := tactics.Deciders(p, me); mine != 0 {
		fewest := 3
		for targets := safe &^ shut; targets != 0; targets &= targets - 1 {
			fewest = min(fewest, (p.Empty(targets.First()) &^ (mine | shut)).Count())
		}
		trap = 4 - fewest
	}
	return Pattern(danger | trap<<8 | capture<<6 | min((safe&shut).Count(), 1)<<5 | min((safe&threats).Count(), 2)<<3 | min((safe&^(shut|threats)).Count(), 4))
}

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
