package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

// jsonRows yields the objects of a text, whether they follow each other or stand
// in lists. A string is a row that has only the key.
func jsonRows(text *bufio.Reader, firstLine int, key string) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for value, err := range textio.NewJSONSplitter(text, firstLine).Values() {
			row := Row{Line: value.Line, Err: err}
			if err == nil {
				if row.Fields, row.Err = jsonFields(value.Text, key); value.Text[0] == '{' {
					row.Source = string(value.Text)
				}
			}
			if !yield(row) {
				return
			}
		}
	}
}

// jsonFields returns an object's members in their order, without the nulls.
func jsonFields(value []byte, key string) ([]Field, error) {
	if bytes.Contains(value, []byte("NaN")) {
		value = nanAsNull(value)
	}
	if !json.Valid(value) {
		return nil, fmt.Errorf("the row is not valid JSON: %w", json.Unmarshal(value, new(any)))
	}
	if value[0] == '"' {
		return []Field{jsonField(key, value)}, nil
	}
	if value[0] != '{' {
		return nil, errors.New("the row is not a JSON object")
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	_, _ = decoder.Token() // The value is valid, so decoding cannot fail.
	var fields []Field
	var names Names
	for count := 1; decoder.More(); count++ {
		if count > MaxColumns {
			return nil, errTooWide
		}
		token, _ := decoder.Token()
		name, _ := token.(string)
		var member json.RawMessage
		_ = decoder.Decode(&member)
		if string(member) != "null" {
			fields = append(fields, jsonField(names.Add(name), member))
		}
	}
	return fields, nil
}

var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN`)

// nanAsNull mends what Python writes for a missing number.
func nanAsNull(value []byte) []byte {
	return stringOrNaN.ReplaceAllFunc(value, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte("null")
	})
}

func jsonField(name string, valid []byte) Field {
	field := Field{Name: name, JSON: valid[0] != '"'}
	if field.JSON {
		var compact bytes.Buffer
		_ = json.Compact(&compact, valid)
		field.Text = compact.String()
	} else {
		_ = json.Unmarshal(valid, &field.Text)
	}
	return field
}
