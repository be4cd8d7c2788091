package notation

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

// jsonObject is a position, as in uttt.org's puzzles and this program's own
// output, or a CodinGame replay, which the site's answers wrap in another object.
type jsonObject struct {
	Position string `json:"position"`
	Rules    string `json:"rules"`
	replay
	Success    *replay `json:"success"`
	GameResult *replay `json:"gameResult"`
}

// startsJSON tells an object or a list of objects from a comment or a list of moves.
func startsJSON(s *source) bool {
	first, _ := s.peek(0)
	if len(first.fields) == 0 || (first.fields[0][0] != '{' && first.fields[0][0] != '[') {
		return false
	}
	head := strings.Join(first.fields, "")
	if len(head) <= len("[{") {
		for l := range s.following() {
			if head += strings.Join(l.fields, ""); len(head) > len("[{") {
				break
			}
		}
	}
	rest, ok := strings.CutPrefix(strings.TrimPrefix(head, "["), `{"`)
	_, afterKey, _ := strings.Cut(rest, `"`)
	return ok && strings.HasPrefix(afterKey, ":")
}

// readJSON reads one object or list of objects. Each is decoded by itself, so
// that it has a line number and a broken one spoils no other.
func readJSON(s *source, chosen *format, emit func(record)) bool {
	if !startsJSON(s) {
		return false
	}
	first, _ := s.peek(0)
	lines := &jsonLines{source: s}
	lines.splitter = textio.NewJSONSplitter(bufio.NewReader(lines), first.number)
	for value, err := range lines.splitter.Values() {
		if err != nil {
			emit(record{line: value.Line, err: err})
		} else {
			emit(jsonRecord(value.Line, value.Text, chosen))
		}
	}
	return true
}

// jsonLines gives the splitter one line, and more for as long as it has something open.
type jsonLines struct {
	source   *source
	splitter *textio.JSONSplitter
	line     *strings.Reader
}

func (j *jsonLines) Read(into []byte) (int, error) {
	if j.line == nil || j.line.Len() == 0 && j.splitter.Open() && j.source.more() {
		l, _ := j.source.peek(0)
		if j.source.skip(1); l.err != nil {
			return 0, l.err
		}
		j.line = strings.NewReader(l.text + "\n")
	}
	return j.line.Read(into)
}

func jsonRecord(line int, text []byte, chosen *format) record {
	if len(text) > maxRecord {
		return record{line: line, err: errLongRecord}
	}
	if text[0] != '{' {
		return record{line: line, err: errors.New("this is not a JSON object")}
	}
	var object jsonObject
	if err := json.Unmarshal(text, &object); err != nil {
		if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("the field %s cannot be a JSON %s", quote(wrongType.Field), wrongType.Value)
		}
		return record{line: line, err: fmt.Errorf("broken JSON: %w", err)}
	}
	if match := cmp.Or(object.Success, object.GameResult, &object.replay); match.Frames != nil || match.Outputs != nil {
		return match.record(line)
	}
	position := newLine(line, oneLine(object.Position))
	if len(position.fields) == 0 {
		return objectRecord(line, text, chosen)
	}
	r, ok := positionRecord(position, chosen)
	if !ok {
		r = record{line: line}
		r.addMoves(position.fields, chosen)
	}
	if object.Rules != "" {
		r.tags = []Tag{{rulesTag, object.Rules}}
	}
	return r
}
