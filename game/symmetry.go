package game

// Symmetry is one of the eight rotations and reflections of the grid; 0 is the
// identity. Bit 2 transposes, then bit 0 flips left and right, and bit 1 flips
// top and bottom.
type Symmetry uint8

// Symmetries is the number of symmetries.
const Symmetries Symmetry = 8

var movedMasks = func() (table [Symmetries][512]Mask) {
	for s := range Symmetries {
		for m := Mask(1); m <= Full; m++ {
			table[s][m] = table[s][m&(m-1)] | 1<<s.square(m.First())
		}
	}
	return table
}()

func (s Symmetry) square(square int) int {
	row, column := square/3, square%3
	if s&4 != 0 {
		row, column = column, row
	}
	if s&1 != 0 {
		column = 2 - column
	}
	if s&2 != 0 {
		row = 2 - row
	}
	return row*3 + column
}

// Inverse returns the symmetry that undoes s.
func (s Symmetry) Inverse() Symmetry { return [Symmetries]Symmetry{0, 1, 2, 3, 4, 6, 5, 7}[s&7] }

// Transform returns the set as the symmetry shows it.
func (m Mask) Transform(s Symmetry) Mask { return movedMasks[s&7][m&Full] }

// Transform returns the move as the symmetry shows it. NoMove stays as it is.
func (m Move) Transform(s Symmetry) Move {
	if !m.onGrid() {
		return m
	}
	return NewMove(s.square(m.Board()), s.square(m.Cell()))
}

// Transform returns the position as the symmetry shows it.
func (p *Position) Transform(s Symmetry) Position {
	moved := p.transformedSetup(s)
	return moved.build()
}

func (p *Position) transformedSetup(s Symmetry) Setup {
	moved := Setup{Won: [2]Mask{p.Won(X).Transform(s), p.Won(O).Transform(s)}, ToMove: p.toMove, Forced: Free, Rules: p.rules}
	for board, marks := range p.marks {
		moved.Marks[s.square(board)] = [2]Mask{marks[X].Transform(s), marks[O].Transform(s)}
	}
	if p.forced != Free {
		moved.Forced = s.square(int(p.forced))
	}
	return moved
}

// Canonical returns the one form that the position shares with all its mirror
// images, and the symmetry that leads to it. Stored formats rely on the choice:
// it is the image whose binary form sorts first.
func (p *Position) Canonical() (Position, Symmetry) {
	best, chosen := p.Setup(), Symmetry(0)
	for s := Symmetry(1); s < Symmetries; s++ {
		if image := p.transformedSetup(s); image.sortsBefore(&best) {
			best, chosen = image, s
		}
	}
	if chosen == 0 {
		return *p, 0
	}
	return best.build(), chosen
}

func (s *Setup) sortsBefore(other *Setup) bool {
	for board, marks := range s.Marks {
		if theirs := other.Marks[board]; marks != theirs {
			return pattern(marks) < pattern(theirs)
		}
	}
	if s.Won[O] != other.Won[O] {
		return s.Won[O] < other.Won[O]
	}
	return s.Forced < other.Forced
}
