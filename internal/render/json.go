package render

import (
	"math"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Record builds a JSON object field by field, in the order of the calls. It is
// appended by hand because batches write tens of thousands a second. The zero
// value is an empty object.
type Record struct {
	text []byte
}

// Line ends the object and returns it with a line end. The record then starts
// afresh in the same memory, so use the bytes before the next call.
func (r *Record) Line() []byte {
	if len(r.text) == 0 {
		r.text = append(r.text, '{')
	}
	r.text = append(r.text, '}', '\n')
	line := r.text
	r.text = r.text[:0]
	return line
}

func (r *Record) key(name string) {
	switch {
	case len(r.text) == 0:
		r.text = append(r.text, '{')
	case r.text[len(r.text)-1] != '{':
		r.text = append(r.text, ',')
	}
	r.text = append(appendString(r.text, name), ':')
}

// String adds a string.
func (r *Record) String(name, value string) {
	r.key(name)
	r.text = appendString(r.text, value)
}

// Int adds a whole number.
func (r *Record) Int(name string, value int) {
	r.key(name)
	r.text = strconv.AppendInt(r.text, int64(value), 10)
}

// Uint adds a count.
func (r *Record) Uint(name string, value uint64) {
	r.key(name)
	r.text = strconv.AppendUint(r.text, value, 10)
}

// Float adds a finite number.
func (r *Record) Float(name string, value float64) {
	r.key(name)
	r.text = strconv.AppendFloat(r.text, value, 'f', -1, 64)
}

// Raw adds a value that is already valid JSON on one line.
func (r *Record) Raw(name string, value []byte) {
	r.key(name)
	r.text = append(r.text, value...)
}

// Object adds an object that holds the fields that fill adds to r.
func (r *Record) Object(name string, fill func()) {
	r.key(name)
	r.object(fill)
}

// Objects adds a list of count objects, each with the fields that fill adds to r.
func (r *Record) Objects(name string, count int, fill func(i int)) {
	r.list(name, count, func(i int) { r.object(func() { fill(i) }) })
}

// Moves adds a list of moves in native notation.
func (r *Record) Moves(name string, moves []game.Move) {
	r.list(name, len(moves), func(i int) { r.text = appendString(r.text, moves[i].String()) })
}

func (r *Record) object(fill func()) {
	r.text = append(r.text, '{')
	fill()
	r.text = append(r.text, '}')
}

func (r *Record) list(name string, count int, add func(i int)) {
	r.key(name)
	r.text = append(r.text, '[')
	for i := range count {
		if i > 0 {
			r.text = append(r.text, ',')
		}
		add(i)
	}
	r.text = append(r.text, ']')
}

// Position adds position, rules, to_move and status.
func (r *Record) Position(p game.Position) {
	r.String("position", notation.FormatPosition(p))
	r.String("rules", p.Rules().String())
	r.String("to_move", p.ToMove().String())
	r.String("status", p.Status().String())
}

// Bounds adds result, and plies or plies_at_most where one is proved.
func (r *Record) Bounds(b solver.Bounds) {
	r.String("result", b.Result().String())
	if plies, ok := b.Plies(); ok {
		r.Int("plies", plies)
	} else if plies, ok := b.PliesAtMost(); ok {
		r.Int("plies_at_most", plies)
	}
}

// Value adds the fields of Bounds, and expected.
func (r *Record) Value(v solver.Value) { r.boundedValue(v, 0, false) }

func (r *Record) boundedValue(v solver.Value, atLeast int, bounded bool) {
	if r.Bounds(v.Bounds); bounded {
		r.Int("plies_at_least", atLeast)
	}
	r.Float("expected", Expected(v))
}

// Analysis adds all that eval prints but for moves: see MoveValues.
func (r *Record) Analysis(a *solver.Analysis) {
	plies, ok := PliesAtLeast(a.Bounds)
	r.AnalysisWith(a, plies, ok)
}

// AnalysisWith is Analysis with plies_at_least, if there is one, given by the caller.
func (r *Record) AnalysisWith(a *solver.Analysis, atLeast int, bounded bool) {
	r.Position(a.Position)
	r.boundedValue(a.Value, atLeast, bounded)
	if len(a.Line) > 0 {
		r.String("best", a.Line[0].String())
		r.Moves("pv", a.Line)
	}
	if a.BookNodes > 0 {
		r.Book(a.BookNodes)
	}
	r.Int("depth", a.Depth)
	r.Uint("nodes", a.Nodes)
	r.Int("time_ms", Milliseconds(a.Time))
}

// Book says that the estimates are a book's, and how much work is behind them.
func (r *Record) Book(nodes uint64) {
	r.Raw("book", []byte("true"))
	r.Uint("book_nodes", nodes)
}

// MoveValues adds moves: each move with its value and its line.
func (r *Record) MoveValues(moves []solver.MoveValue) {
	r.Objects("moves", len(moves), func(i int) {
		r.String("move", moves[i].Move.String())
		plies, ok := PliesAtLeast(moves[i].Bounds)
		r.boundedValue(moves[i].Value, plies, ok)
		r.Moves("pv", moves[i].Line)
	})
}

// Expected returns the expected score to four places. An estimate is never
// rounded to 0 or 1.
func Expected(v solver.Value) float64 {
	const scale = 10000
	if v.Result().Settled() {
		return v.Expected
	}
	return min(max(math.Round(v.Expected*scale), 1), scale-1) / scale
}

// Milliseconds returns a time to the nearest millisecond.
func Milliseconds(d time.Duration) int { return int(d.Round(time.Millisecond).Milliseconds()) }

// appendString also escapes what JSON allows but a terminal would obey.
func appendString(text []byte, value string) []byte {
	const hex = "0123456789abcdef"
	text = append(text, '"')
	for _, r := range value {
		switch {
		case r == '"' || r == '\\':
			text = append(text, '\\', byte(r))
		case ' ' <= r && r <= '~':
			text = append(text, byte(r))
		case r == '\n':
			text = append(text, `\n`...)
		case r == '\t':
			text = append(text, `\t`...)
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			text = append(text, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			text = utf8.AppendRune(text, r)
		}
	}
	return append(text, '"')
}
