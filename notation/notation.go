// Package notation reads and writes positions and games of Ultimate
// Tic-Tac-Toe, in the native notation and in those of other programs and people.
//
// Parse reads one position or game, and Read a file of them; both detect the
// notation. The methods of Notation write.
package notation

import (
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Notation is the name of a way to write moves and positions. Names lists them all.
type Notation string

// The notations that programs ask for by name. Auto reads any, and writes Native.
const (
	Auto      Notation = ""
	Native    Notation = "native"
	CodinGame Notation = "codingame"
	Grid      Notation = "grid"
	Motors    Notation = "motors"
)

// formats is the table of notations. Of two readings that mirror each other, the earlier wins.
var formats = []*format{
	&native, &codingame, &utttai, &compass, &grid, &gridTop, &letter, &digits, &numpad, &digits0, &index,
	&openspiel, &diagram, &riddles, &ultimattt, &motors, &ufen, &bttt, &btttTop, &socialgorithm,
}

// format is all that is known of one notation. Only name and moves are required.
type format struct {
	name Notation
	// rules are those of the notation's program. People play any, so theirs have none.
	rules *game.Rules

	moves *moveSyntax
	// byNameOnly keeps detection from trying moves that borrow or mirror another notation's.
	byNameOnly bool
	// typicalTag is a tag that tells this notation from another legal reading.
	typicalTag string
	// unwrap turns a program's own wording into plain moves. A match names the notation.
	unwrap func(text string) (moves string, ok bool)
	// wrap turns plain moves into a game as the program takes it.
	wrap func(start *game.Position, moves string) (text string, ok bool)

	position *positionSyntax
	// positionsOnly is set where a game can be written only as its last position.
	positionsOnly bool

	// block reads input that spans lines, and reports false if none starts at the next line.
	block func(s *source, emit func(record)) bool
}

type moveSyntax struct {
	// scan reads the move that tokens start with, to be played in p. It returns
	// errNotMove for another shape, and game.NoMove for a move left half made.
	scan  func(tokens []token, p *game.Position) (m game.Move, used int, err error)
	write func(p *game.Position, m game.Move) string
	// commas is set where a move can have a space in it.
	commas bool
}

type positionSyntax struct {
	// fits reports whether a line, split at spaces, is meant as such a position, sound or not.
	fits  func(fields []string) bool
	parse func(fields []string) (layout, error)
	write func(p *game.Position) string
}

var (
	standardRules  = new(game.Standard)
	codingameRules = new(game.CodinGame)
)

// Names returns the name of every notation.
func Names() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = string(f.name)
	}
	return names
}

// Named returns the notation with the given name, in any letter case. "" and "auto" are Auto.
func Named(name string) (Notation, error) {
	f, err := formatNamed(name)
	if f == nil {
		return Auto, err
	}
	return f.name, nil
}

// formatNamed returns nil for Auto.
func formatNamed(name string) (*format, error) {
	switch name = strings.ToLower(plain(name)); name {
	case "", "auto":
		return nil, nil
	case "utn":
		return &native, nil
	}
	for _, f := range formats {
		if string(f.name) == name {
			return f, nil
		}
	}
	return nil, fmt.Errorf("unknown notation %s: use one of %s", quote(name), strings.Join(Names(), ", "))
}

// writer returns the format to write in, which is native for a name not known.
func (n Notation) writer() *format {
	if f, _ := formatNamed(string(n)); f != nil {
		return f
	}
	return &native
}
