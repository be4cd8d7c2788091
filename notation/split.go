package notation

import (
	"errors"
	"fmt"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// piece is a run of bare moves, tried as one game.
type piece struct {
	tokens []token
	item   Item
	// best is the reading that got furthest, legal or not. It is nil if no notation fits.
	best *reading
}

func (v *resolver) try(tokens []token) piece {
	item, best := v.judge(recordOf(tokens))
	return piece{tokens, item, best}
}

// bareGames reads lines that no tag, move number or variation ties together. They
// are one game if they are legal as one, or one game with a slip; else a game each,
// if they read alike; else a single error.
func (r *reader) bareGames(g gameText, partOfMany bool) []Item {
	trial := r.resolver
	whole := trial.try(g.tokens)
	if !partOfMany && whole.isLegal() {
		r.resolver = trial
		return []Item{whole.item}
	}
	var pieces []piece
	var items []Item
	parts := trial.parts(g)
	for _, tokens := range parts {
		p := trial.try(tokens)
		pieces, items = append(pieces, p), append(items, p.item)
	}
	switch {
	case hasFault(g.tokens):
	case !partOfMany && whole.hasSlip(parts, slices.ContainsFunc(pieces, func(p piece) bool { return !p.isLegal() })):
		return []Item{whole.item}
	case !r.inList && (errors.Is(whole.item.Err, errCells) || !readAlike(pieces)):
		return []Item{whole.refusal(pieces)}
	case !partOfMany && couldBeOneGame(g.tokens):
		r.skipped = append(r.skipped, fmt.Sprintf("the moves from line %d on are no legal game (%v), so they were read as several", whole.item.Line, whole.item.Err))
	}
	r.resolver = trial
	return items
}

// parts returns the lines, or the paragraphs where most of several lines are a game.
func (v resolver) parts(g gameText) [][]token {
	paragraphs := splitAt(g.tokens, g.paragraphs)
	lead := 0
	for _, paragraph := range paragraphs {
		lines := splitLines(paragraph)
		if len(paragraphs) == 1 || len(lines) == 1 {
			continue
		}
		if p := v.try(paragraph); p.isLegal() || p.hasSlip(lines, false) {
			lead++
		} else {
			lead--
		}
	}
	if lead > 0 {
		return paragraphs
	}
	return splitLines(g.tokens)
}

func (p piece) isLegal() bool { return p.item.Err == nil || errors.Is(p.item.Err, errAmbiguous) }

// hasSlip reports whether most parts start in the board that the part before sends
// to, as separate games do only by chance. One such part is enough only where a
// part is broken by itself.
func (p piece) hasSlip(parts [][]token, brokenPart bool) bool {
	if p.best == nil {
		return false
	}
	moves, _ := p.best.asWritten()
	joints, following := 0, 0
	var seen [9]game.Mask
	for i, m := range moves {
		opensPart := false
		for ; len(parts) > 0 && parts[0][0].line <= m.line; parts = parts[1:] {
			opensPart = true
		}
		if i > 0 && opensPart {
			if joints++; m.Board() == moves[i-1].Cell() && !seen[m.Board()].Has(m.Cell()) {
				following++
			}
		}
		seen[m.Board()] |= 1 << m.Cell()
	}
	return len(moves) <= game.MaxPlies && 2*following > joints && (following > 1 || brokenPart)
}

// terse are the notations whose moves any text with numbers or short words may hold.
var terse = []*format{&codingame, &grid, &letter, &digits, &digits0, &index, &openspiel, &ultimattt}

// isSure reports whether the piece is moves beyond chance, legal or not.
func (p piece) isSure() bool {
	const beyondChance = 3
	switch c := p.best; {
	case c == nil:
		return false
	case c.record.declared || !slices.Contains(terse, c.format):
		return true
	case c.format == &openspiel && !fromFirstWord(c.record.tokens)[0].inBrackets():
		return false // Nearly any digits are legal actions.
	default:
		return len(c.line.Plies) >= beyondChance
	}
}

// luckyPlies is how long every row of a table of numbers may be legal by chance.
func (c *reading) luckyPlies() int {
	if c.format == &openspiel {
		return 8
	}
	return 1
}

// readAlike reports whether the pieces are a list of games: a good share surely are
// games, or nearly all are legal in one notation and not all are too short to tell.
func readAlike(pieces []piece) bool {
	sure, telling := 0, false
	legalIn, most := map[*format]int{}, 0
	for _, p := range pieces {
		if p.isSure() {
			sure++
		}
		if p.isLegal() {
			legalIn[p.best.format]++
			most, telling = max(most, legalIn[p.best.format]), telling || len(p.best.line.Plies) > p.best.luckyPlies()
		}
	}
	return 3*sure >= len(pieces) || 10*most >= 9*len(pieces) && telling
}

// refusal is the one error for lines that are neither a game nor a list of games.
func (p piece) refusal(lines []piece) Item {
	item, last := p.item, lines[len(lines)-1].tokens
	if item.Err == nil {
		item.Err = unknown(fromFirstWord(p.tokens)[0].raw)
	}
	item.Err = fmt.Errorf("%w; nothing was read up to line %d", item.Err, last[len(last)-1].line)
	if !errors.Is(item.Err, errUnknown) && !slices.ContainsFunc(lines, func(line piece) bool { return !line.isLegal() }) {
		item.Err = fmt.Errorf("%w; if each line is a game, give --notation", item.Err)
	}
	return item
}

// couldBeOneGame reports whether the moves are few enough for one game with a slip in it.
func couldBeOneGame(tokens []token) bool { return len(tokens) <= 2*game.MaxPlies }

func hasFault(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == faultToken })
}
