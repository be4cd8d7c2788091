package game

// Free is the forced board of a side that may play in any board that is not shut.
const Free = -1

// Position is a state of the game. It is a small comparable value: copy it to
// keep it. Get one from Start or Setup.Position; the zero value is not usable.
type Position struct {
	key     Key
	marks   [9][2]Mask
	claimed [2]Mask
	hopes   [2]Mask
	threats [2]Mask
	decided Mask
	shut    Mask
	forced  int8
	toMove  Side
	rules   Rules
	status  Status
}

// Start returns the empty board.
func Start(rules Rules) Position {
	p := Position{rules: rules, forced: Free, hopes: [2]Mask{Full, Full}}
	p.key = p.computeKey()
	return p
}

// Rules returns the rule set.
func (p *Position) Rules() Rules { return p.rules }

// ToMove returns the side to move; in a finished game, the side that would be.
func (p *Position) ToMove() Side { return p.toMove }

// Forced returns the board that the side to move must play in, or Free.
func (p *Position) Forced() int { return int(p.forced) }

// Status says whether the game is over, and how it ended.
func (p *Position) Status() Status { return p.status }

// Marks returns the side's cells in a board.
func (p *Position) Marks(s Side, board int) Mask { return p.marks[board][s&1] }

// Empty returns the empty cells of a board, whether or not it is shut.
func (p *Position) Empty(board int) Mask { return Full &^ (p.marks[board][X] | p.marks[board][O]) }

// Won returns the boards in which the side made the first line.
func (p *Position) Won(s Side) Mask { return p.claimed[s&1] &^ p.claimed[s&1^1] }

// Tied returns the boards that are full and have no line.
func (p *Position) Tied() Mask { return p.decided &^ (p.claimed[X] ^ p.claimed[O]) }

// Decided returns the boards that are won or tied.
func (p *Position) Decided() Mask { return p.decided }

// Shut returns the boards that cannot be played in.
func (p *Position) Shut() Mask { return p.shut }

// Claimed returns the boards that count in the side's big lines: those it won,
// and tied ones where the rules count them for both.
func (p *Position) Claimed(s Side) Mask { return p.claimed[s&1] }

// Hopes returns the boards that the side has claimed or has room left to claim.
func (p *Position) Hopes(s Side) Mask { return p.hopes[s&1] }

// Threats returns the undecided boards that the side could win with one mark.
func (p *Position) Threats(s Side) Mask { return p.threats[s&1] }

// Ply returns the number of marks on the board.
func (p *Position) Ply() int {
	ply := MaxPlies
	for board := range 9 {
		ply -= p.Empty(board).Count()
	}
	return ply
}

// After returns the position that a legal move leads to.
func (p *Position) After(m Move) Position {
	next := *p
	next.Play(m)
	return next
}

// Play makes a move, which must be legal: see Check.
func (p *Position) Play(m Move) {
	board, cell := m.Board(), m.Cell()
	mover := p.toMove & 1
	bit := Mask(1) << board
	mine, theirs := p.marks[board][mover]|1<<cell, p.marks[board][mover^1]
	empty := Full &^ (mine | theirs)
	p.marks[board][mover] = mine
	p.toMove = mover ^ 1
	key := p.key.Xor(turnKeys[p.forced&15])

	switch {
	case p.decided&bit != 0:
		key = key.Xor(cellKeys[filled][m])
		if empty == 0 {
			p.shut |= bit
			p.status = p.outcome()
		}
	case mine.HasLine() || empty == 0:
		key = key.Xor(liveBoardKey(board, mover, mine&^(1<<cell), theirs))
		p.decide(board, mover, mine.HasLine())
		key = key.Xor(p.boardKey(board))
		p.status = p.outcome()
	default:
		key = key.Xor(cellKeys[mover][m])
		p.threats[mover] = p.threats[mover]&^bit | bitIf(mine.Completions()&empty != 0, bit)
		p.threats[mover^1] &^= bitIf(theirs.Completions()&empty == 0, bit)
		if !p.rules.TiesCountForBoth() {
			p.hopes[mover^1] &^= bitIf(!(theirs | empty).HasLine(), bit)
		}
	}

	forced := int8(cell)
	if p.shut.Has(cell) || p.status != Ongoing {
		forced = Free
	}
	p.forced = forced
	p.key = key.Xor(turnKeys[forced&15]).Xor(sideKey)
}

// bitIf compiles to a conditional move, which these unpredictable tests want.
func bitIf(condition bool, bit Mask) Mask {
	if condition {
		return bit
	}
	return 0
}

// decide records a board as won by the side, or else as tied.
func (p *Position) decide(board int, s Side, won bool) {
	bit := Mask(1) << (board & 15)
	p.decided |= bit
	if p.rules.ShutsWonBoards() || p.Empty(board) == 0 {
		p.shut |= bit
	}
	if won {
		p.claimed[s&1] |= bit
	} else if p.rules.TiesCountForBoth() {
		p.claimed[X] |= bit
		p.claimed[O] |= bit
	}
	for side := range p.hopes {
		p.threats[side] &^= bit
		p.hopes[side] = p.hopes[side]&^bit | p.claimed[side]
	}
}

func (p *Position) outcome() Status {
	xLine, oLine := p.claimed[X].HasLine(), p.claimed[O].HasLine()
	switch {
	case xLine && oLine:
		return Drawn
	case xLine:
		return XWon
	case oLine:
		return OWon
	case p.shut != Full:
		return Ongoing
	case p.rules == CodinGame && p.claimed[X].Count() > p.claimed[O].Count():
		return XWon
	case p.rules == CodinGame && p.claimed[X].Count() < p.claimed[O].Count():
		return OWon
	}
	return Drawn
}
