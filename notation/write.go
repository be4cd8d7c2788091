package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// FormatPosition writes p in native notation.
func FormatPosition(p game.Position) string { return writeNative(&p) }

// FormatMove writes a move that is played in p.
func (n Notation) FormatMove(p game.Position, m game.Move) string {
	if m.Board() > 8 || m.Cell() > 8 {
		return m.String()
	}
	return n.writer().moves.write(&p, m)
}

// FormatMoves writes legal moves that are played one after another from p, on one line.
func (n Notation) FormatMoves(p game.Position, moves []game.Move) string {
	return n.writer().formatMoves(p, moves)
}

func (f *format) formatMoves(p game.Position, moves []game.Move) string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = f.moves.write(&p, m)
		p.Play(m)
	}
	if f.moves.commas {
		return strings.Join(words, ", ")
	}
	return strings.Join(words, " ")
}

// FormatPosition writes p. It fails if the notation has no way to write it.
// Only Native keeps the rules.
func (n Notation) FormatPosition(p game.Position) (string, error) {
	f := n.writer()
	if f.position == nil {
		return "", fmt.Errorf("%s notation has moves, but no way to write a position", f.name)
	}
	text := f.position.write(&p)
	if f != &native && !readsBack(f.position.parse, text, &p) {
		return "", fmt.Errorf("%s notation cannot hold this position: it would lose the side to move, the forced board or a board's owner", f.name)
	}
	return text, nil
}

// readsBack reports whether a text gives p again. Being forced into the last
// open board is the same as being free.
func readsBack(parse func([]string) (layout, error), text string, p *game.Position) bool {
	l, err := parse(strings.Fields(text))
	if err != nil {
		return false
	}
	again, err := l.position(p.Rules())
	setup := again.Setup()
	setup.Forced = p.Forced()
	return err == nil && setup == p.Setup() && again.Playable() == p.Playable()
}

func isEmptyBoard(p *game.Position) bool { return *p == game.Start(p.Rules()) }

// FormatGame writes a game file with tags, marks, comments and variations, which
// ends in a line end. Only native games have variations, so one that has any is
// written in Native.
func (n Notation) FormatGame(g Game) string {
	w := gameWriter{format: n.writer()}
	if w.format.positionsOnly || g.hasVariations() {
		w.format = &native
	}
	for _, tag := range w.tags(&g) {
		fmt.Fprintf(&w.text, "[%s \"%s\"]\n", tag.Name, escapeTag.Replace(oneLine(tag.Value)))
	}
	w.text.WriteByte('\n')
	w.writeLine(g.Start, g.Variation, int(g.Start.ToMove()))
	end := g.Position()
	w.words = append(w.words, cmp.Or(g.Result, ResultOf(end.Status())))
	w.fill()
	return w.text.String()
}

func (v Variation) hasVariations() bool {
	return slices.ContainsFunc(v.Plies, func(ply Ply) bool { return len(ply.Variations) > 0 })
}

var (
	escapeTag     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	escapeComment = strings.NewReplacer("{", "(", "}", ")")
)

type gameWriter struct {
	format *format
	text   strings.Builder
	// words are the pieces of the move text that no line end may part.
	words []string
}

// tags returns the game's own tags, with those that say how to read it made anew.
func (w *gameWriter) tags(g *Game) []Tag {
	tags := slices.DeleteFunc(slices.Clone(g.Tags), isReadingTag)
	tags = append(tags, Tag{rulesTag, g.Start.Rules().String()})
	if w.format != &native {
		tags = append(tags, Tag{notationTag, string(w.format.name)})
	}
	if !isEmptyBoard(&g.Start) {
		tags = append(tags, Tag{positionTag, writeNative(&g.Start)})
	}
	return tags
}

func isReadingTag(tag Tag) bool {
	return slices.ContainsFunc([]string{rulesTag, notationTag, positionTag, fenTag},
		func(name string) bool { return strings.EqualFold(tag.Name, name) })
}

// writeLine numbers X's moves, and O's after any break. ply is even for X.
func (w *gameWriter) writeLine(p game.Position, line Variation, ply int) {
	w.writeComments(line.Comments)
	interrupted := true
	for _, next := range line.Plies {
		word := w.format.moves.write(&p, next.Move) + next.Mark
		if ply%2 == 0 {
			word = fmt.Sprintf("%d. %s", ply/2+1, word)
		} else if interrupted {
			word = fmt.Sprintf("%d... %s", ply/2+1, word)
		}
		w.words = append(w.words, word)
		w.writeComments(next.Comments)
		for _, variation := range next.Variations {
			start := len(w.words)
			if w.writeLine(p, variation, ply); len(w.words) > start {
				w.words[start] = "(" + w.words[start]
				w.words[len(w.words)-1] += ")"
			}
		}
		interrupted = len(next.Comments)+len(next.Variations) > 0
		p.Play(next.Move)
		ply++
	}
}

func (w *gameWriter) writeComments(comments []string) {
	for _, comment := range comments {
		w.words = append(w.words, "{"+escapeComment.Replace(oneLine(comment))+"}")
	}
}

// fill writes the words in lines of at most 80 characters, where they allow it.
func (w *gameWriter) fill() {
	const width = 80
	column := 0
	for i, word := range w.words {
		if i > 0 && column+1+len(word) > width {
			w.text.WriteByte('\n')
			column = 0
		} else if i > 0 {
			w.text.WriteByte(' ')
			column++
		}
		w.text.WriteString(word)
		column += len(word)
	}
	w.text.WriteByte('\n')
}
