package notation

import (
	"errors"
	"fmt"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// errUnknown is in the error for a text that fits no notation.
var errUnknown = errors.New(`the notation is not known (see "uttt-analyze help convert" or docs/notation.md)`)

var errCells = fmt.Errorf("these numbers look like the cells of a board, and %w", errUnknown)

func unknown(text string) error { return fmt.Errorf("cannot read %s: %w", quote(text), errUnknown) }

// unreadable is the error for words whose first is in no notation.
func unreadable(words []token) error {
	if first := words[0].text; len(first) == 3 && first[1] == '-' {
		return fmt.Errorf("ply 1: %s is not a move: board and cell are each 1 to 9", quote(words[0].raw))
	}
	rest := fromFirstWord(words[1:])
	if f := shapeOf(rest); f != nil && len(rest[0].text) > 1 {
		if _, fits := movesAsWritten(f, words); fits {
			return fmt.Errorf("ply 1: %s is not a move", quote(words[0].raw))
		}
	}
	return unknown(words[0].raw)
}

// explain reports the fault of the reading that got furthest, as the one that was
// meant. It blames no move of a text that mostly has another shape.
func (v *resolver) explain(r *record, failed []*reading) (*reading, error) {
	best := failed[0]
	for _, c := range failed[1:] {
		likelier := c.format == v.usual || (errors.Is(best.err, errNotMove) && !errors.Is(c.err, errNotMove))
		if c.reach() > best.reach() || (c.reach() == best.reach() && likelier) {
			best = c
		}
	}
	if _, fits := best.asWritten(); !fits && !r.declared && slices.Contains(terse, best.format) && r.layout == nil && len(best.line.Plies) < 2 {
		return nil, unknown(fromFirstWord(r.tokens)[0].raw)
	}
	err := best.err
	if best.format != &native && countWords(r.tokens) > 0 {
		err = fmt.Errorf("%w (read as %s notation)", err, best.format.name)
	}
	if best.further != nil {
		err = fmt.Errorf("%w; that is under %s rules, and under %s: %w", err, best.rules, best.further.rules, best.further.err)
	}
	return best, err
}

// writtenMove is a move, legal or not, and its line.
type writtenMove struct {
	game.Move
	line int
}

func (c *reading) asWritten() (moves []writtenMove, fits bool) {
	return movesAsWritten(c.format, c.record.tokens)
}

// movesAsWritten returns the words that have the shape of a notation's moves, and
// reports whether those are at least half of all.
func movesAsWritten(f *format, tokens []token) (moves []writtenMove, fits bool) {
	lead := 0
	for tokens = fromFirstWord(tokens); len(tokens) > 0; {
		m, used, err := f.moves.scan(tokens, &emptyBoard)
		if lead += used; errors.Is(err, errNotMove) {
			lead, used = lead-1, 1
		} else if m != game.NoMove {
			moves = append(moves, writtenMove{m, tokens[0].line})
		}
		tokens = fromFirstWord(tokens[used:])
	}
	return moves, lead >= 0
}
