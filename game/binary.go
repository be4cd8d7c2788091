package game

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// BinarySize is the length of a position's binary form:
//
//	byte  0      the rules
//	bytes 1–18   each board as a big-endian number in base 3, cell 0 lowest: 0 empty, 1 x, 2 o
//	bytes 19–20  the boards that O won, as a big-endian Mask
//	byte  21     the side to move × 16, plus the forced board counted from 1, or 0 for none
//
// Stored formats rely on this layout.
const BinarySize = 22

func pattern(marks [2]Mask) uint16 { return marks[X].Ternary() + 2*marks[O].Ternary() }

// AppendBinary appends the position's exact binary form. It never fails.
func (p *Position) AppendBinary(data []byte) ([]byte, error) {
	data = append(data, byte(p.rules))
	for _, marks := range p.marks {
		data = binary.BigEndian.AppendUint16(data, pattern(marks))
	}
	data = binary.BigEndian.AppendUint16(data, uint16(p.Won(O)))
	return append(data, byte(p.toMove)<<4|byte(p.forced+1)), nil
}

// UnmarshalBinary reads what AppendBinary wrote, and checks it as Setup.Position does.
func (p *Position) UnmarshalBinary(data []byte) error {
	if len(data) != BinarySize {
		return fmt.Errorf("a position takes %d bytes, not %d", BinarySize, len(data))
	}
	s := Setup{Rules: Rules(data[0]), ToMove: Side(data[21] >> 4), Forced: int(data[21]&15) - 1}
	s.Won[O] = Mask(binary.BigEndian.Uint16(data[19:]))
	for board := range s.Marks {
		digits := binary.BigEndian.Uint16(data[1+2*board:])
		for cell := range 9 {
			s.Marks[board][X] |= Mask(digits%3&1) << cell
			s.Marks[board][O] |= Mask(digits%3>>1) << cell
			digits /= 3
		}
		if digits != 0 {
			return errors.New("a board's number is out of range")
		}
		if s.Marks[board][X].HasLine() && !s.Won[O].Has(board) {
			s.Won[X] |= 1 << board
		}
	}
	read, err := s.Position()
	if err == nil {
		*p = read
	}
	return err
}
