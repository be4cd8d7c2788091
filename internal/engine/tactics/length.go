package tactics

import "github.com/uttt-analyze/uttt-analyze/game"

// Never is a number of plies that no game reaches.
const Never = 127

// MostPlies returns a limit on how long the game can go on.
func MostPlies(p *game.Position) int {
	plies := 0
	for boards := game.Full &^ p.Shut(); boards != 0; boards &= boards - 1 {
		plies += p.Empty(boards.First()).Count()
	}
	return plies
}

// WinsOnOwnMove reports whether the rules let a game be won only by its last mover.
func WinsOnOwnMove(rules game.Rules) bool { return rules == game.Original || rules == game.Standard }

// FewestPlies returns a number of plies that any win for the side takes at
// least, even with the opponent's help, or Never.
func FewestPlies(p *game.Position, s game.Side) int {
	var marks [9]int
	for boards := game.Full &^ p.Claimed(s); boards != 0; boards &= boards - 1 {
		board := boards.First()
		marks[board] = marksToClaim(p, s, board)
	}
	plies := 0
	if p.ToMove() == s {
		plies--
		// A forced move is spent whether or not its board is on the line.
		if board := p.Forced(); board != game.Free {
			marks[board], plies = max(marks[board]-1, 0), 1
		}
	}
	plies += 2 * cheapestLine(&marks)
	if p.Rules() == game.CodinGame && !CannotWin(p, s) {
		plies = min(plies, pliesToShutAll(p))
	}
	return min(max(plies, 1), Never)
}

func cheapestLine(m *[9]int) int {
	return min(m[0]+m[1]+m[2], m[3]+m[4]+m[5], m[6]+m[7]+m[8],
		m[0]+m[3]+m[6], m[1]+m[4]+m[7], m[2]+m[5]+m[8],
		m[0]+m[4]+m[8], m[2]+m[4]+m[6])
}

// marksToClaim counts the marks that the side itself must still make in a board.
func marksToClaim(p *game.Position, s game.Side, board int) int {
	if !p.Hopes(s).Has(board) {
		return Never
	}
	empty := p.Empty(board)
	marks := marksToLine(p.Marks(s, board), empty)
	if p.Rules().TiesCountForBoth() {
		// For a tie the side has to block every line that the opponent has open.
		theirs := p.Marks(s.Other(), board)
		blocks := (theirs.Completions() & empty).Count()
		if (theirs | empty).HasLine() {
			blocks = max(blocks, 1)
		}
		marks = min(marks, blocks)
	}
	return marks
}

func pliesToShutAll(p *game.Position) int {
	plies := 0
	for boards := game.Full &^ p.Shut(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		empty := p.Empty(board)
		plies += min(marksToLine(p.Marks(game.X, board), empty), marksToLine(p.Marks(game.O, board), empty), empty.Count())
	}
	return plies
}

// linesMeeting[m] has a bit for each of the eight lines that passes through m.
var linesMeeting = func() (table [512]uint8) {
	for m := range game.Full + 1 {
		for i, line := range game.Lines() {
			if line&m != 0 {
				table[m] |= 1 << i
			}
		}
	}
	return table
}()

func marksToLine(mine, empty game.Mask) int {
	open := ^linesMeeting[game.Full&^(mine|empty)]
	switch {
	case mine.Completions()&empty != 0:
		return 1
	case open&linesMeeting[mine&game.Full] != 0:
		return 2
	case open != 0:
		return 3
	}
	return Never
}
