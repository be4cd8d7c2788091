package notation

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

// Read yields every position and game of a file, in any common text encoding.
// A broken one is an item with Err set, and the rest go on.
func Read(r io.Reader, opts Options) iter.Seq[Item] {
	return func(yield func(Item) bool) { read(r, opts, false, yield) }
}

// reader cuts a file into records, and yields each as an item.
type reader struct {
	resolver
	source *source
	yield  func(Item) bool
	// single keeps lines of bare moves together even if they are no legal game.
	single bool

	pending gameText
	// partOfMany is set if pending goes on from bare moves too many to be one game.
	partOfMany bool
	// skipped tells the next item of the titles above it.
	skipped                            []string
	started, hasTitles, afterBlankLine bool
	// inList is set next to a line that holds a position, where each line is a row.
	inList  bool
	stopped bool
}

// manyWords is far more than one game of bare moves has.
const manyWords = 4000

func read(input io.Reader, opts Options, single bool, yield func(Item) bool) {
	settings, err := newResolver(opts)
	if err != nil {
		yield(Item{Line: 1, Err: err})
		return
	}
	s, stop := newSource(textio.Lines(input))
	defer stop()
	r := reader{resolver: settings, source: s, yield: yield, single: single}
	for s.more() {
		r.step()
	}
	r.flush()
}

// step takes at least one line.
func (r *reader) step() {
	l, _ := r.source.peek(0)
	blank := l.blank()
	switch {
	case r.readPositionLine(l) || r.readBlock():
		r.started, blank = true, false
	case blank:
		r.source.skip(1)
		if r.pending.noteBlankLine(); r.pending.ended {
			r.flush()
		}
	case r.isTitle(l):
		if r.pending.words > 0 {
			r.flush()
		}
		r.hasTitles = true
		r.skipped = append(r.skipped, fmt.Sprintf("line %d was skipped as a title: %s", l.number, quote(strings.TrimSpace(l.text))))
		r.source.skip(1)
	default:
		r.started = true
		r.readGameLine(l)
	}
	r.afterBlankLine = blank
	r.flushIfMany(blank)
}

func (r *reader) readPositionLine(l line) bool {
	if l.blank() || len(l.fields) > 0 && strings.ContainsAny(l.fields[0][:1], "[{") {
		return false
	}
	rec, ok := positionRecord(l, r.chosen)
	if ok {
		r.source.skip(1)
		r.inList = true
		r.emitWhole(rec)
	}
	return ok
}

func (r *reader) readBlock() bool {
	return readJSON(r.source, r.chosen, r.emitWhole) || readDiagram(r.source, r.emitWhole) ||
		slices.ContainsFunc(formats, func(f *format) bool { return f.block != nil && f.block(r.source, r.emitWhole) })
}

// isTitle allows prose above the first item, above what is surely the start of a
// game, and between the games of a file that began with a title. Prose that could
// be the broken end of a game is no title.
func (r *reader) isTitle(l line) bool {
	if !isProseLine(l) {
		return false
	}
	below, ok := titled(r.source)
	unfinished := r.pending.words > 0 && !r.pending.ended
	if !ok || isBadRow(l, below) || (unfinished && (!r.afterBlankLine || moveNumber.MatchString(l.fields[0]))) {
		return false
	}
	insideGame := unfinished && r.pending.bound
	setApart := r.afterBlankLine || r.pending.ended || r.skipped != nil
	return !r.started || opensGame(below) || (r.hasTitles && setApart && !insideGame)
}

func (r *reader) readGameLine(l line) {
	trailing := r.pending.words > 0 && r.pending.tagNames == nil && r.onlyTagsLeft(l)
	inherited := r.pending.depth
	if l.err != nil && hasFault(r.pending.tokens) {
		r.flush() // A game reports only its first fault, and this one may end the file.
	}
	for _, t := range lex(r.source, r.chosen) {
		if !trailing && r.pending.isRemark(t) {
			t = token{kind: commentToken, line: t.line, text: oneLine(t.text + " " + t.raw)}
		}
		if !trailing && r.pending.endsBefore(t) {
			r.flush()
			inherited = 0
		}
		r.pending.add(t)
		r.pending.bound = r.pending.bound || r.pending.depth < inherited
	}
}

// onlyTagsLeft reports whether the file ends in tags that can only belong to the moves above them.
func (r *reader) onlyTagsLeft(first line) bool {
	isTrailing := func(l line) bool {
		tag, rest, ok := cutTag(strings.TrimSpace(l.text))
		return ok && rest == "" && !strings.EqualFold(tag.Name, positionTag)
	}
	if !isTrailing(first) {
		return false
	}
	for l := range r.source.following() {
		if !isTrailing(l) {
			return false
		}
	}
	return true
}

// flushIfMany keeps a long file of bare games from piling up in memory.
func (r *reader) flushIfMany(atBlankLine bool) {
	g := &r.pending
	size := len(g.tokens)
	if !g.bound && !r.single && size > manyWords && (atBlankLine || g.paragraphs == nil || size > 2*manyWords) {
		r.partOfMany = true
		r.flush()
		r.partOfMany = true
	}
}

// emitWhole yields a record that is complete in itself. Tags just above it are its own.
func (r *reader) emitWhole(rec record) {
	if g := r.pending; g.tagNames != nil && g.words == 0 && !g.ended {
		if above := recordOf(g.tokens); above.err == nil && !hasStartTag(above.tags) {
			rec.tags, r.pending = append(above.tags, rec.tags...), gameText{}
		}
	}
	r.flush()
	r.emit(r.resolve(rec))
}

func (r *reader) emit(item Item) {
	if r.stopped {
		return
	}
	item.Notes, r.skipped = append(r.skipped, item.Notes...), nil
	if !r.yield(item) {
		r.stopped = true
		r.source.close()
	}
}

// flush yields the game or games that have been gathered.
func (r *reader) flush() {
	g, partOfMany := r.pending, r.partOfMany
	r.pending, r.partOfMany = gameText{}, false
	if g.onlyComments() {
		return
	}
	if g.bound || r.single || len(splitLines(g.tokens)) == 1 {
		r.emit(r.resolve(recordOf(g.tokens)))
		return
	}
	for _, item := range r.bareGames(g, partOfMany) {
		r.emit(item)
	}
}
