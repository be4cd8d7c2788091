package game

import "math/bits"

// Mask is a set of the nine squares of a 3×3 grid: the cells of a small board,
// or the boards of the big one. Its bits run in reading order:
//
//	0 1 2
//	3 4 5
//	6 7 8
type Mask uint16

// Full holds all nine squares.
const Full Mask = 0x1ff

var lines = [8]Mask{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// Lines returns the three rows, three columns and two diagonals.
func Lines() [8]Mask { return lines }

// A table beats the population-count instruction here, because the compiler
// guards that instruction with a feature check on baseline amd64.
var hasLine, completions, counts = func() (line [512]bool, completing [512]Mask, count [512]uint8) {
	for m := range Full + 1 {
		count[m] = uint8(bits.OnesCount16(uint16(m)))
		for _, l := range lines {
			missing := l &^ m
			if missing == 0 {
				line[m] = true
			} else if missing&(missing-1) == 0 {
				completing[m] |= missing
			}
		}
	}
	return line, completing, count
}()

// Has reports whether the square, 0 to 8, is in the set.
func (m Mask) Has(square int) bool { return m>>(square&15)&1 != 0 }

// Count returns the number of squares in the set.
func (m Mask) Count() int { return int(counts[m&Full]) }

// First returns the lowest square of a set that is not empty.
func (m Mask) First() int { return bits.TrailingZeros32(uint32(m) | 1<<15) }

// HasLine reports whether the set holds three in a row.
func (m Mask) HasLine() bool { return hasLine[m&Full] }

// Completions returns the squares outside the set that would make a new line.
func (m Mask) Completions() Mask { return completions[m&Full] }

var ternary = func() (table [512]uint16) {
	for m := 1; m < len(table); m++ {
		table[m] = table[m>>1]*3 + uint16(m&1)
	}
	return table
}()

// Ternary reads the set's bits as digits in base 3, square 0 lowest. One side's marks
// plus twice the other's number a small board from 0 to 19,682.
func (m Mask) Ternary() uint16 { return ternary[m&Full] }
