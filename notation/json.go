package notation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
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
	splitter := jsonSplitter{found: func(line int, text []byte) { emit(jsonRecord(line, text, chosen)) }}
	for first := true; s.more(); first = false {
		l, _ := s.peek(0)
		if !first && !splitter.inList && splitter.object != nil && strings.HasPrefix(l.text, `{"`) {
			break // The next of a file of JSON Lines follows one that was cut short.
		}
		if l.err != nil {
			emit(record{line: l.number, err: l.err})
			splitter.object = nil
		}
		s.skip(1)
		if splitter.addLine(l); splitter.depth == 0 && !splitter.inList {
			break
		}
	}
	if splitter.object != nil {
		emit(record{line: splitter.line, err: errors.New("the JSON object is never closed")})
	}
	return true
}

// jsonSplitter finds the outermost objects of a JSON text.
type jsonSplitter struct {
	found  func(line int, text []byte)
	inList bool
	depth  int
	line   int
	object []byte
}

func (j *jsonSplitter) addLine(l line) {
	inString, escaped := false, false
	for _, char := range []byte(l.text + "\n") {
		if j.depth == 0 {
			if char != '{' {
				j.inList = char == '[' || (j.inList && char != ']')
				continue
			}
			j.line = l.number
		}
		if len(j.object) <= maxRecord {
			j.object = append(j.object, char)
		}
		switch {
		case inString:
			inString, escaped = escaped || char != '"', !escaped && char == '\\'
		case char == '"':
			inString = true
		case char == '{':
			j.depth++
		case char == '}':
			if j.depth--; j.depth == 0 {
				j.found(j.line, j.object)
				j.object = nil
			}
		}
	}
}

func jsonRecord(line int, text []byte, chosen *format) record {
	if len(text) > maxRecord {
		return record{line: line, err: errLongRecord}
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
		return record{line: line, err: errors.New(`the JSON object has no "position", and is no CodinGame replay`)}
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
