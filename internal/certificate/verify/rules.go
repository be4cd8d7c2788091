package verify

import "math/bits"

const (
	x, o, nobody = 0, 1, 2
	ongoing      = 3
	free         = 9     // as the forced board: any that is not shut
	all          = 0o777 // a set of cells or boards has bit 0 top left and bit 8 bottom right
)

type rules struct{ shutWhenWon, tiesForBoth, countBoards bool }

var rulesByName = map[string]rules{
	"original":      {},
	"original-both": {tiesForBoth: true},
	"standard":      {shutWhenWon: true},
	"standard-both": {shutWhenWon: true, tiesForBoth: true},
	"codingame":     {shutWhenWon: true, countBoards: true},
}

// state holds all that bears on the rest of a game. Whose marks fill a decided
// board does not, so decide forgets it, and equal states have equal futures.
type state struct {
	marks          [9][2]uint16 // by board and side
	owned          [3]uint16    // the boards decided for x, o and nobody
	forced, toMove uint8
}

type move struct{ board, cell uint8 }

func hasLine(set uint16) bool {
	rows, columns := set&(set>>1)&(set>>2)&0o111, set&(set>>3)&(set>>6)
	return rows != 0 || columns != 0 || set&0o421 == 0o421 || set&0o124 == 0o124
}

// open returns the cells of a board that can still be played. It is empty for a shut board.
func (s *state) open(board uint8) uint16 { return all &^ (s.marks[board][x] | s.marks[board][o]) }

func (s *state) decided(board uint8) bool {
	return (s.owned[x]|s.owned[o]|s.owned[nobody])>>board&1 != 0
}

func (s *state) legal(m move) bool {
	return (s.forced == free || s.forced == m.board) && s.open(m.board)>>m.cell&1 != 0
}

func (s *state) room() (cells int) {
	for board := range uint8(9) {
		cells += bits.OnesCount16(s.open(board))
	}
	return cells
}

// decide gives a board to the side if it has a line there, or to nobody if the board is full.
func (r rules) decide(s *state, board, side uint8) {
	switch {
	case s.decided(board):
	case hasLine(s.marks[board][side]):
		s.owned[side] |= 1 << board
	case s.open(board) == 0:
		s.owned[nobody] |= 1 << board
	default:
		return
	}
	s.marks[board] = [2]uint16{all &^ s.open(board), 0}
	if r.shutWhenWon {
		s.marks[board] = [2]uint16{all, 0}
	}
}

func (r rules) play(s state, m move) state {
	s.marks[m.board][s.toMove] |= 1 << m.cell
	r.decide(&s, m.board, s.toMove)
	s.forced, s.toMove = m.cell, 1-s.toMove
	if s.open(m.cell) == 0 {
		s.forced = free
	}
	return s
}

// claimed returns the boards that count in the side's big lines.
func (r rules) claimed(s *state, side uint8) uint16 {
	if r.tiesForBoth {
		return s.owned[side] | s.owned[nobody]
	}
	return s.owned[side]
}

// winner returns x, o, nobody or ongoing.
func (r rules) winner(s *state) uint8 {
	xLine, oLine := hasLine(r.claimed(s, x)), hasLine(r.claimed(s, o))
	lead := bits.OnesCount16(s.owned[x]) - bits.OnesCount16(s.owned[o])
	switch {
	case xLine && oLine:
		return nobody
	case xLine:
		return x
	case oLine:
		return o
	case s.owned[x]|s.owned[o]|s.owned[nobody] != all || s.room() > 0:
		return ongoing
	case r.countBoards && lead > 0:
		return x
	case r.countBoards && lead < 0:
		return o
	}
	return nobody
}

// reachable returns the boards that the side has claimed or might still claim.
func (r rules) reachable(s *state, side uint8) uint16 {
	boards := r.claimed(s, side)
	for board := range uint8(9) {
		if !s.decided(board) && (r.tiesForBoth || hasLine(s.marks[board][side]|s.open(board))) {
			boards |= 1 << board
		}
	}
	return boards
}

// aim is what a strategy has to do for its side: win, or else only not lose.
type aim struct {
	rules
	side    uint8
	mustWin bool
}

// settled reports whether the aim is met however play goes on, and the most plies that are left.
func (a aim) settled(s *state) (plies int, ok bool) {
	if winner := a.winner(s); winner != ongoing {
		return 0, winner == a.side || winner == nobody && !a.mustWin
	}
	theirs := a.reachable(s, 1-a.side)
	lead := bits.OnesCount16(s.owned[a.side]) - bits.OnesCount16(theirs)
	if a.mustWin {
		return s.room(), !hasLine(theirs) && a.countBoards && lead > 0
	}
	return s.room(), !hasLine(theirs) && (!a.countBoards || lead >= 0)
}

// mirror returns one of the state's eight rotations and reflections.
func (s *state) mirror(symmetry int) state {
	to := [8]string{"012345678", "210543876", "678345012", "876543210", "036147258", "258147036", "630741852", "852741630"}[symmetry] + "9"
	moved := func(set uint16) (image uint16) {
		for square := range 9 {
			image |= set >> square & 1 << (to[square] - '0')
		}
		return image
	}
	image := state{owned: [3]uint16{moved(s.owned[x]), moved(s.owned[o]), moved(s.owned[nobody])}, forced: to[s.forced] - '0', toMove: s.toMove}
	for board, marks := range s.marks {
		image.marks[to[board]-'0'] = [2]uint16{moved(marks[x]), moved(marks[o])}
	}
	return image
}
