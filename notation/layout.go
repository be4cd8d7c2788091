package notation

import (
	"errors"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// layout is a position as it was written, before the rules are settled.
type layout struct {
	game.Setup
	format *format
	// statesRules is set if Setup.Rules is what the text says.
	statesRules bool
	// dialectRules, if set, replace those of the format.
	dialectRules *game.Rules
	// sentByLastMove makes a shut forced board mean a free move.
	sentByLastMove bool
	// showsLastMover is set if a finished game names the side that ended it.
	showsLastMover bool
	warnings       []string
}

func (l *layout) position(rules game.Rules) (game.Position, error) {
	s := l.Setup
	s.Rules = rules
	if l.sentByLastMove && s.Forced != game.Free {
		free := s
		free.Forced = game.Free
		if p, err := free.Position(); err != nil || p.Shut().Has(s.Forced) {
			return p, err
		}
	}
	p, err := s.Position()
	if err == nil && l.showsLastMover && p.Status() != game.Ongoing {
		s.ToMove = s.ToMove.Other()
		return s.Position()
	}
	return p, err
}

// setCell fills a cell from an alphabet of three: empty, x and o. Letters match in either case.
func (l *layout) setCell(m game.Move, char rune, alphabet string) bool {
	if 'A' <= char && char <= 'Z' {
		char += 'a' - 'A'
	}
	content := strings.IndexRune(alphabet, char)
	if content > 0 {
		l.Marks[m.Board()][content-1] |= 1 << m.Cell()
	}
	return content >= 0
}

// setBoards fills the cells from nine groups of ".xo", one for each board.
func (l *layout) setBoards(groups []string) error {
	if len(groups) != 9 {
		return fmt.Errorf("a position has 9 boards joined by /, and this has %d", len(groups))
	}
	for board, group := range groups {
		for cell, char := range group {
			if !l.setCell(game.NewMove(board, min(cell, 8)), char, ".xo") {
				return fmt.Errorf("board %d, cell %d: %q is not x, o or a dot", board+1, cell+1, char)
			}
		}
		if len(group) != 9 {
			return fmt.Errorf("board %d has %d cells, not 9", board+1, len(group))
		}
	}
	return nil
}

// setOwners notes who won each board, from nine characters and the two that mean x and o.
func (l *layout) setOwners(states, owners string) {
	for board := range 9 {
		if side := strings.IndexByte(owners, states[board]); side >= 0 {
			l.Won[side] |= 1 << board
		}
	}
}

func (l *layout) setSide(field string) error {
	side := indexIn("xo", strings.ToLower(field))
	if side < 0 {
		return fmt.Errorf("the side to move is %s, not x or o", quote(field))
	}
	l.ToMove = game.Side(side)
	return nil
}

// setForced reads a forced board in the alphabet, or the word for a free move.
func (l *layout) setForced(field, alphabet, free string) error {
	if l.Forced = indexIn(alphabet, field); l.Forced < 0 && field != free {
		digits := "1 to 9"
		if alphabet == from0 {
			digits = "0 to 8"
		}
		return fmt.Errorf("the forced board is %s, not %s or %s", quote(field), digits, free)
	}
	return nil
}

// lead returns how many more marks x has than o.
func (l *layout) lead() int {
	lead := 0
	for _, marks := range l.Marks {
		lead += marks[game.X].Count() - marks[game.O].Count()
	}
	return lead
}

// setSideByCounts is for texts that do not name the side to move.
func (l *layout) setSideByCounts() {
	if l.lead() > 0 {
		l.ToMove = game.O
	}
}

// wantFields checks that a position has no more and no fewer fields than are named.
func wantFields(fields []string, names ...string) error {
	switch {
	case len(fields) < len(names):
		return errors.New("the position lacks " + strings.Join(names[len(fields):], " and "))
	case len(fields) > len(names):
		return fmt.Errorf("unexpected %s after the position", quote(fields[len(names)]))
	}
	return nil
}

// cells writes the 81 cells in the given order, from an alphabet of three: empty, x and o.
func cells(p *game.Position, order func(int) game.Move, alphabet string) string {
	var text [81]byte
	for i := range text {
		m := order(i)
		x, o := p.Marks(game.X, m.Board())>>m.Cell()&1, p.Marks(game.O, m.Board())>>m.Cell()&1
		text[i] = alphabet[x+2*o]
	}
	return string(text[:])
}

// boardStates writes the nine boards from an alphabet of four: open, x's, o's and tied.
func boardStates(p *game.Position, alphabet string) []byte {
	states := make([]byte, 9)
	for board := range states {
		states[board] = alphabet[p.Won(game.X)>>board&1+p.Won(game.O)>>board&1*2+p.Tied()>>board&1*3]
	}
	return states
}

func groupsOf(size int, text string) []string {
	groups := make([]string, 0, len(text)/size)
	for ; len(text) >= size; text = text[size:] {
		groups = append(groups, text[:size])
	}
	return groups
}

func forcedText(p *game.Position, alphabet, free string) string {
	if p.Forced() == game.Free {
		return free
	}
	return alphabet[p.Forced() : p.Forced()+1]
}

// mostly reports whether text is made of the characters, but for some slips.
func mostly(text, chars string) bool {
	count := 0
	for i := range len(text) {
		if strings.IndexByte(chars, text[i]) >= 0 {
			count++
		}
	}
	return count*10 >= len(text)*7
}

// looksLikeBoards reports whether a field is meant as groups of cells joined by slashes.
func looksLikeBoards(field string) bool {
	return strings.Count(field, "/") >= 3 && !strings.Contains(field, "=") && mostly(field, "./xoXO0123456789_:")
}
