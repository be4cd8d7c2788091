package notation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// members are those of an object that holds a board or a game, by name in lower case.
type members map[string]any

var (
	boardKeys = []string{"board", "boards", "grid", "cells", "rows", "diagram"}
	movesKeys = []string{"moves", "actions", "history"}
	tagName   = regexp.MustCompile(`^\pL[\pL\w-]*$`)

	errNoGame = errors.New(`the JSON object has no "position", "moves" or "board", and is no CodinGame replay`)
)

// objectRecord reads a valid object by its keys. Its plain members become tags.
func objectRecord(line int, text []byte, chosen *format) record {
	var written map[string]any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&written) // It has been decoded once.
	object, r := members{}, record{line: line, err: errNoGame}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		object[strings.ToLower(name)] = written[name]
	}
	key := object.firstList(boardKeys)
	if key != "" {
		r = object.boardRecord(line, key, chosen)
	} else if key = object.firstList(movesKeys); key != "" {
		r = object.gameRecord(line, key, chosen)
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if value, ok := scalar(written[name]); ok && tagName.MatchString(name) && !strings.EqualFold(name, key) {
			r.tags = append(r.tags, Tag{name, value})
		}
	}
	return r
}

// firstList returns the first of the keys that holds a list or a text.
func (m members) firstList(keys []string) string {
	for _, key := range keys {
		switch m[key].(type) {
		case []any, string:
			return key
		}
	}
	return ""
}

func scalar(value any) (string, bool) {
	switch value.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(value), true
	}
	return "", false
}

func (m members) boardRecord(line int, key string, chosen *format) record {
	if text, ok := m[key].(string); ok {
		if r, ok := positionRecord(newLine(line, oneLine(text)), chosen); ok {
			return r
		}
	}
	d := drawingOf(cellsOf(m[key]))
	rows, _ := m[key].([]any)
	text, _ := m[key].(string)
	d.flat = len(rows) != 9 && !strings.Contains(text, "\n") || key == "boards"
	if !d.isWhole() {
		return record{line: line, err: fmt.Errorf("%s does not hold 81 cells, and %w", quote(key), errUnknown)}
	}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if value, ok := scalar(m[name]); (ok || m[name] == nil) && name != key {
			d.addCaption(strings.ReplaceAll(name, " ", "_") + "=" + cmp.Or(value, "none"))
		}
	}
	l, err := d.layout()
	return record{line: line, named: diagram.name, layout: &l, err: err}
}

// cellsOf returns the cells of lists of any depth, and of the rows of a text.
func cellsOf(value any) (cells []rune) {
	switch value := value.(type) {
	case []any:
		for _, part := range value {
			cells = append(cells, cellsOf(part)...)
		}
		return cells
	case string:
		if length := len([]rune(value)); length <= 1 || length == 9 || length == 81 {
			value = strings.ReplaceAll(cmp.Or(value, " "), " ", ".")
		}
		for text := range strings.Lines(value) {
			if signs := signsOf(plain(text)); len(signs) <= 9 || !newLine(0, text).blank() {
				cells = append(cells, signs...)
			}
		}
		return cells
	case nil:
		return []rune{'.'}
	}
	return signsOf(fmt.Sprint(value))
}

// gameRecord plays the moves from the position that another member holds, if one does.
func (m members) gameRecord(line int, key string, chosen *format) record {
	r := record{line: line}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		text, _ := m[name].(string)
		if start, ok := positionRecord(newLine(line, oneLine(text)), chosen); ok && start.layout != nil && name != key {
			r.layout, r.err = start.layout, start.err
		} else if _, isList := m[name].([]any); isList && strings.HasPrefix(name, "opening") {
			r.err = fmt.Errorf("it is not clear whether %s includes the moves of %s", quote(key), quote(name))
		}
	}
	if list, ok := m[key].([]any); !ok || len(list) > 0 {
		r.addMoves([]string{oneLine(movesText(m[key], &r.named))}, chosen)
	}
	return r
}

// movesText writes a JSON value as moves, with its brackets. The keys of a move may name its notation.
func movesText(value any, named *Notation) string {
	switch value := value.(type) {
	case []any:
		parts := make([]string, len(value))
		for i, part := range value {
			parts[i] = movesText(part, named)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		switch column := cmp.Or(scalarOf(value["col"]), scalarOf(value["column"])); {
		case value["move"] != nil:
			return movesText(value["move"], named)
		case value["board"] != nil && value["cell"] != nil:
			return "(" + scalarOf(value["board"]) + "," + scalarOf(value["cell"]) + ")"
		case value["row"] != nil && column != "" && value["board"] == nil:
			*named = CodinGame
			return "(" + scalarOf(value["row"]) + "," + column + ")"
		}
		return "object"
	}
	return cmp.Or(scalarOf(value), "null")
}

func scalarOf(value any) string {
	text, _ := scalar(value)
	return text
}
