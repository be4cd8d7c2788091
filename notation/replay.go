package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// maxNesting is how deep variations may lie within each other.
const maxNesting = 100

// reading is a record replayed in one notation under one rule set.
type reading struct {
	record *record
	format *format
	choice rulesChoice
	rules  game.Rules

	start    game.Position
	line     Variation
	warnings []string
	err      error
	// progress counts the tokens read, and is -1 if the first position is impossible.
	progress int
	// hasVariations is unset where parentheses only wrap moves.
	hasVariations bool

	// instead is the failed reading that this one replaces, and further a
	// failed one under other rules that got further than this.
	instead, further *reading
}

func replayRecord(r *record, f *format, choice rulesChoice, rules game.Rules) *reading {
	c := &reading{record: r, format: f, choice: choice, rules: rules}
	if r.layout == nil {
		c.start = game.Start(rules)
	} else if c.start, c.err = r.layout.position(rules); c.err != nil {
		c.progress = -1
		return c
	}
	words := fromFirstWord(r.tokens)
	c.hasVariations = f == &native && len(words) > 0 && words[0].before != '('
	c.line, c.err = c.readLine(c.start, 1, 0)
	return c
}

// readLine reads moves from p up to the end of the variation, or of the game at depth 0.
func (c *reading) readLine(p game.Position, firstPly, depth int) (Variation, error) {
	var line Variation
	var previous game.Position
	tokens := c.record.tokens
	for c.progress < len(tokens) {
		t, ply := tokens[c.progress], firstPly+len(line.Plies)
		if t.kind == wordToken {
			m, err := c.readMove(&p)
			if err != nil {
				return line, c.fault(t, ply, depth, err)
			}
			if m != game.NoMove {
				previous, line.Plies = p, append(line.Plies, Ply{Move: m})
				p.Play(m)
			}
			continue
		}
		c.progress++
		switch {
		case t.kind == commentToken || t.kind == markToken:
			c.annotate(&line, t)
		case !c.hasVariations:
		case t.kind == closeToken && depth > 0:
			return line, nil
		case t.kind == closeToken:
			return line, c.fault(t, ply, depth, errors.New("a ) closes no variation"))
		default:
			if err := c.readVariation(&line, previous, ply-1, depth+1); err != nil {
				return line, err
			}
		}
	}
	if depth > 0 {
		return line, c.fault(tokens[len(tokens)-1], firstPly, 0, errors.New("a variation opened with ( is never closed"))
	}
	return line, nil
}

// readVariation reads what could be played from p instead of the line's last move.
func (c *reading) readVariation(line *Variation, p game.Position, ply, depth int) error {
	open := c.record.tokens[c.progress-1]
	switch {
	case len(line.Plies) == 0:
		return c.fault(open, ply+1, 0, errors.New("a variation must follow the move that it replaces"))
	case depth > maxNesting:
		return c.fault(open, ply, 0, fmt.Errorf("variations are nested deeper than the limit of %d", maxNesting))
	}
	variation, err := c.readLine(p, ply, depth)
	if last := &line.Plies[len(line.Plies)-1]; len(variation.Plies) > 0 {
		last.Variations = append(last.Variations, variation)
	} else {
		last.Comments = append(last.Comments, variation.Comments...)
	}
	return err
}

func (c *reading) readMove(p *game.Position) (game.Move, error) {
	tokens := c.record.tokens[c.progress:]
	m, used, err := c.format.moves.scan(tokens, p)
	switch {
	case errors.Is(err, errNotMove):
		return m, fmt.Errorf("%s %w such as %s", quote(tokens[0].raw), err, c.format.moves.write(&emptyBoard, game.NewMove(4, 2)))
	case m == game.NoMove:
		c.warnings = append(c.warnings, fmt.Sprintf("the last action, %s, chooses a board but no cell, and was left out", tokens[0].raw))
	case err == nil:
		err = p.Check(m)
	}
	if err != nil {
		return m, fmt.Errorf("%s is not allowed, %w", c.spell(tokens[:used], m), err)
	}
	c.progress += used
	return m, nil
}

// spell shows a move as it was written, and natively too, since causes count boards that way.
func (c *reading) spell(tokens []token, m game.Move) string {
	if c.format == &native {
		return m.String()
	}
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.raw
	}
	return fmt.Sprintf("%s (%s)", strings.Join(words, " "), m)
}

func (c *reading) annotate(line *Variation, t token) {
	last := len(line.Plies) - 1
	switch {
	case t.text == "":
	case t.kind == commentToken && last < 0:
		line.Comments = append(line.Comments, t.text)
	case t.kind == commentToken:
		line.Plies[last].Comments = append(line.Plies[last].Comments, t.text)
	case last >= 0 && (c.format != &letter || t.text != boardWonSign):
		line.Plies[last].Mark = t.text
	}
}

func (c *reading) fault(t token, ply, depth int, err error) error {
	where := ""
	if depth > 0 {
		where = ", in a variation"
	}
	return c.record.errorAt(t.line, fmt.Errorf("ply %d%s: %w", ply, where, err))
}

// reach is the furthest that this notation got under any rules.
func (c *reading) reach() int {
	if c.further != nil {
		return c.further.progress
	}
	return c.progress
}

// mirrors reports whether two readings are the same game, but for a symmetry of the board.
func (c *reading) mirrors(other *reading) bool {
	for s := range game.Symmetries {
		if c.start.Transform(s) == c.start &&
			slices.EqualFunc(c.line.Plies, other.line.Plies, func(a, b Ply) bool { return a.Move.Transform(s) == b.Move }) {
			return true
		}
	}
	return false
}

// preview shows how the reading begins, in native notation.
func (c *reading) preview() string {
	const shown = 3
	moves := c.line.Moves()
	switch {
	case len(moves) == 0:
		return "no whole move"
	case len(moves) > shown:
		return native.formatMoves(c.start, moves[:shown]) + " …"
	}
	return native.formatMoves(c.start, moves)
}
