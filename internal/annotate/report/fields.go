package report

import (
	"math"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// field is one value of a record, which JSON and the tables give under one name.
// If it does not apply, JSON leaves it out and its cell is empty.
type field struct {
	name, cell string
	addTo      func(*render.Record)
}

func textField(name, text string) field {
	return field{name, text, func(r *render.Record) { r.String(name, text) }}
}

func numberField[N int | float64](name string, n N) field {
	cell := strconv.FormatFloat(float64(n), 'f', -1, 64)
	return field{name, cell, func(r *render.Record) { r.Raw(name, []byte(cell)) }}
}

func flagField(name string, set bool) field {
	return field{name, "true", func(r *render.Record) { r.Raw(name, []byte("true")) }}.when(set)
}

func lineField(name string, line []game.Move) field {
	var words []string
	for _, move := range line {
		words = append(words, move.String())
	}
	return field{name, strings.Join(words, " "), func(r *render.Record) { r.Moves(name, line) }}
}

func accuracyField(name string, accuracy float64, known bool) field {
	return numberField(name, math.Round(100*accuracy)/100).when(known)
}

func (f field) when(applies bool) field {
	if applies {
		return f
	}
	return field{name: f.name}
}

func addFields(r *render.Record, fields ...field) {
	for _, f := range fields {
		if f.addTo != nil {
			f.addTo(r)
		}
	}
}

func namesOf(fields []field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	return names
}

func cellsOf(fields []field) []string {
	cells := make([]string, len(fields))
	for i, f := range fields {
		cells[i] = f.cell
	}
	return cells
}
