package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/report"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// maxItems is about what a browser's storage holds.
const maxItems = 1000

// Reading is what a text holds.
type Reading struct {
	Records []view.Record `json:"records"`
	// Problems names what could not be read, and Notes what was assumed or is odd.
	Problems []string `json:"problems"`
	Notes    []string `json:"notes"`
	// Tab is where the page should open it: "explore", "review" or "train".
	Tab string `json:"tab"`
}

// Read gathers positions and games for the page. It fails if none can be read.
func Read(items iter.Seq[input.Item]) (*Reading, error) {
	reading := &Reading{Problems: []string{}, Notes: []string{}}
	count := 0
	for item := range items {
		if count++; count > maxItems {
			return nil, fmt.Errorf("%sthe page takes at most %d positions or games at a time", item.Place(), maxItems)
		}
		reading.add(&item, count)
	}
	switch {
	case len(reading.Records) > 0:
		return reading, nil
	case len(reading.Problems) > 0:
		return nil, errors.New(reading.Problems[0])
	}
	return nil, context.Canceled
}

func (r *Reading) add(item *input.Item, number int) {
	if item.Err != nil {
		r.Problems = append(r.Problems, item.Failure().Error())
		return
	}
	for _, note := range item.Notes {
		if !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
	for _, warning := range item.Warnings {
		r.Notes = append(r.Notes, item.Place()+warning)
	}
	record, tab := (&report.Game{Item: item.Item}).PageRecord(number), "explore"
	if difficulty, graded := table.Get(item.Columns, "difficulty"); graded {
		record.Tags, tab = append(record.Tags, notation.Tag{Name: "Difficulty", Value: difficulty}), "train"
	} else if end := item.Position(); len(item.Plies) > 0 && (end.Status() != game.Ongoing || item.Result != "" && item.Result != "*") {
		tab = "review"
	}
	if r.Records = append(r.Records, record); r.Tab == "" {
		r.Tab = tab
	}
}

// read takes pasted text or a dropped file as it is, in whatever encoding.
func read(w http.ResponseWriter, r *http.Request) {
	reading, err := readRequest(r)
	if err != nil {
		fail(w, err)
		return
	}
	send(w, reading)
}

func readRequest(r *http.Request) (*Reading, error) {
	text, err := readBody(r)
	if err != nil {
		return nil, err
	}
	options, err := readingOptions(r.URL.Query())
	if err != nil {
		return nil, err
	}
	return Read((&input.Reader{Notation: options}).Text(r.Context(), r.URL.Query().Get("name"), bytes.NewReader(text)))
}

func readingOptions(query url.Values) (options notation.Options, err error) {
	if name := query.Get("rules"); name != "" {
		if options.DefaultRules, err = game.ParseRules(name); err != nil {
			return options, err
		}
	}
	if query.Has("insist") {
		options.Rules = new(options.DefaultRules)
	}
	options.Notation, err = notation.Named(query.Get("notation"))
	return options, err
}
