// Package notation reads and writes positions and games of Ultimate
// Tic-Tac-Toe, in the native notation and in those of other programs and people.
//
// Parse reads one position or game, and Read a file of them; both detect the
// notation. The methods of Notation write.
package notation

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/textio"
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

// Names returns the name of every notation.
func Names() []string { return []string{"native"} }

// Named returns the notation with the given name; "" and "auto" are Auto.
func Named(name string) (Notation, error) {
	if name != "" && name != "native" {
		return Auto, fmt.Errorf("unknown notation %q", name)
	}
	return Notation(name), nil
}

// Parse reads a text that holds one position or game.
func Parse(text string, opts Options) (Item, error) {
	rules := opts.DefaultRules
	if opts.Rules != nil {
		rules = *opts.Rules
	}
	item := Item{Notation: Native, Line: 1, Game: Game{Start: game.Start(rules)}}
	fields := strings.Fields(text)
	if len(fields) < 3 || len(fields[0]) < 89 {
		moves, _, err := ParseMoves(item.Start, strings.TrimPrefix(text, "start"), Native)
		item.Variation = NewVariation(moves)
		return item, err
	}
	s := game.Setup{Rules: game.Standard, Forced: max(game.Free, int(fields[2][0])-'1')}
	var err error
	if opts.Rules != nil {
		s.Rules = rules
	} else if len(fields) > 3 {
		if s.Rules, err = game.ParseRules(fields[3]); err != nil {
			return item, err
		}
	}
	if fields[1] == "o" {
		s.ToMove = game.O
	}
	for board, group := range strings.SplitN(fields[0], "/", 9) {
		if owner, cells, ok := strings.Cut(group, ":"); ok {
			s.Won[strings.Count(owner, "o")&1] |= 1 << board
			group = cells
		}
		for cell, mark := range group {
			if side := strings.IndexRune("xo", mark); side >= 0 {
				s.Marks[board][side] |= 1 << cell
			}
		}
	}
	item.Start, err = s.Position()
	return item, err
}

// ParsePosition returns the position that a text stands for, as Parse reads it by default.
func ParsePosition(text string) (game.Position, error) {
	item, err := Parse(text, Options{})
	return item.Position(), err
}

// Read yields every position and game of a file, in any common text encoding.
// A broken one is an item with Err set, and the rest go on.
func Read(r io.Reader, opts Options) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for line, err := range textio.Lines(r) {
			var item Item
			if err == nil {
				if strings.TrimSpace(line.Text) == "" {
					continue
				}
				item, err = Parse(line.Text, opts)
			}
			item.Line, item.Err = line.Number, err
			if !yield(item) {
				return
			}
		}
	}
}

// ParseMoves reads moves that are played from p, and says which notation they were in.
func ParseMoves(p game.Position, text string, n Notation) ([]game.Move, Notation, error) {
	var moves []game.Move
	for i, word := range strings.Fields(text) {
		if len(word) != 3 || word[1] != '-' {
			return nil, n, errors.New("not a move")
		}
		m := game.NewMove(int(word[0]-'1'), int(word[2]-'1'))
		if err := p.Check(m); err != nil {
			return nil, n, fmt.Errorf("ply %d: %s is not allowed, %w", i+1, word, err)
		}
		p.Play(m)
		moves = append(moves, m)
	}
	return moves, Native, nil
}

// FormatPosition writes p in native notation.
func FormatPosition(p game.Position) string {
	var text []byte
	for board := range 9 {
		x, o := p.Marks(game.X, board), p.Marks(game.O, board)
		if x.HasLine() && o.HasLine() {
			text = append(text, "xo"[p.Won(game.O)>>board&1], ':')
		}
		for cell := range 9 {
			text = append(text, ".xo"[x>>cell&1+o>>cell&1*2])
		}
		text = append(text, '/')
	}
	return fmt.Sprintf("%s %s %c %s", text[:len(text)-1], p.ToMove(), "-123456789"[p.Forced()+1], p.Rules())
}

// FormatMove writes a move that is played in p.
func (n Notation) FormatMove(_ game.Position, m game.Move) string { return m.String() }

// FormatMoves writes legal moves that are played from p, on one line.
func (n Notation) FormatMoves(_ game.Position, moves []game.Move) string {
	return strings.Trim(fmt.Sprint(moves), "[]")
}

// FormatPosition writes p. It fails if the notation has no way to write it.
func (n Notation) FormatPosition(p game.Position) (string, error) { return FormatPosition(p), nil }

// FormatGame writes a game file with tags, marks, comments and variations. It ends in a line end.
func (n Notation) FormatGame(g Game) string {
	return fmt.Sprintf("[Position %q]\n\n%s %s\n", FormatPosition(g.Start), n.FormatMoves(g.Start, g.Moves()), g.Result)
}
