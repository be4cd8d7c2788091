package certificate

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Chooser returns a move with which the side to move wins, or if it need not
// win, does not lose. It reports false if it has none.
type Chooser func(p game.Position, mustWin bool) (game.Move, bool)

// Players says where a proof's moves come from. Either may be nil.
type Players struct {
	// Guide is followed wherever it has a move.
	Guide Chooser
	// Search is asked only if no move leads to a position that is already
	// proved, which keeps certificates small.
	Search Chooser
}

// errTooLarge reports a proof that no checker would have to accept.
var errTooLarge = fmt.Errorf("the proof needs more than the %d lines that a certificate may have", verify.MaxLines)

// The characters of an entry, each by square.
const (
	settledEntry = '.'
	firstBoard   = 'A'
	firstNewCell = '1'
	firstOldCell = 'a'
)

// lines keeps a strategy's text. A line is placed before the lines that follow
// from it, but is complete only after them.
type lines struct {
	starts []uint32
	text   []byte
}

type builder struct {
	*Strategy
	lines
	Players
	ctx      context.Context
	maxLines int
	root     game.Position
	path     []game.Move
}

// build walks every reply to the players' moves, and returns the most plies it met.
func (b *builder) build() (int, error) {
	if plies, ok := b.settled(&b.root); ok {
		return plies, nil
	}
	if b.root.Status() != game.Ongoing {
		return 0, errors.New("the game is over, with another result")
	}
	return b.line(&b.root)
}

func (b *builder) line(p *game.Position) (plies int, err error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	place := len(b.starts)
	if place >= b.maxLines {
		return 0, errTooLarge
	}
	b.starts = append(b.starts, 0)
	text := make([]byte, 0, 2*game.MaxPlies)
	if p.ToMove() == b.side {
		text, plies, err = b.entry(text, p)
	} else {
		text, plies, err = b.replies(text, p)
	}
	b.starts[place] = uint32(len(b.text))
	b.text = append(append(b.text, text...), '\n')
	return plies, err
}

func (b *builder) replies(text []byte, p *game.Position) ([]byte, int, error) {
	var longest resistance
	var buffer [game.MaxPlies]game.Move
	for _, reply := range p.AppendMoves(buffer[:0]) {
		next := p.After(reply)
		b.path = append(b.path, reply)
		longer, plies, err := b.entry(text, &next)
		if err != nil {
			return nil, 0, err
		}
		text, b.path = longer, b.path[:len(b.path)-1]
		longest.consider(reply, plies)
	}
	b.known[p.Key()] = longest
	return text, int(longest.plies), nil
}

// entry appends the side's answer.
func (b *builder) entry(text []byte, p *game.Position) ([]byte, int, error) {
	if plies, ok := b.settled(p); ok {
		return append(text, settledEntry), plies, nil
	}
	m, ok := b.choose(p)
	if !ok {
		return nil, 0, b.stuck()
	}
	next := p.After(m)
	if found, ok := b.defence(&next); ok {
		return appendMove(text, p, m, firstOldCell), int(found.plies) + 1, nil
	}
	b.path = append(b.path, m)
	if next.Status() != game.Ongoing {
		return nil, 0, b.stuck()
	}
	plies, err := b.line(&next)
	b.path = b.path[:len(b.path)-1]
	return appendMove(text, p, m, firstNewCell), plies + 1, err
}

func (b *builder) choose(p *game.Position) (game.Move, bool) {
	ask := func(chooser Chooser) (game.Move, bool) {
		if chooser == nil || p.Status() != game.Ongoing {
			return game.NoMove, false
		}
		m, ok := chooser(*p, b.mustWin)
		return m, ok && p.Check(m) == nil
	}
	if m, ok := ask(b.Guide); ok {
		return m, true
	}
	if m, _, ok := b.answer(p); ok {
		return m, true
	}
	return ask(b.Search)
}

func appendMove(text []byte, p *game.Position, m game.Move, firstCell byte) []byte {
	if p.Forced() == game.Free {
		text = append(text, firstBoard+byte(m.Board()))
	}
	return append(text, firstCell+byte(m.Cell()))
}

func (b *builder) stuck() error {
	if err := b.ctx.Err(); err != nil {
		return err
	}
	place := "at its first move"
	if len(b.path) > 0 {
		place = "after " + notation.Native.FormatMoves(b.root, b.path)
	}
	return fmt.Errorf("the strategy for %s fails %s", strings.ToUpper(b.side.String()), place)
}
