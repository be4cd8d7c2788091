package web

import (
	"context"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func positionRecord(p game.Position) view.Record {
	return view.NewRecord(notation.Game{Start: p}, notation.Native)
}

func newGame(_ context.Context, request struct{ Rules string }) (view.Record, error) {
	rules, err := game.ParseRules(request.Rules)
	if err != nil {
		return view.Record{}, err
	}
	return positionRecord(game.Start(rules)), nil
}

func step(_ context.Context, at moveAt) (view.Step, error) {
	p, move, err := at.move()
	if err != nil {
		return nil, err
	}
	return view.NewStep(p, move), nil
}

// positionAt gives a position as a record of its own, whose Start is the text to copy.
func positionAt(_ context.Context, at place) (view.Record, error) {
	p, err := at.position()
	if err != nil {
		return view.Record{}, err
	}
	return positionRecord(p), nil
}

func recordedGame(record view.Record) (notation.Game, error) {
	start, err := view.ParseStart(record.Start)
	if err != nil {
		return notation.Game{}, err
	}
	return record.Game(start)
}

func gameFile(_ context.Context, record view.Record) (string, error) {
	g, err := recordedGame(record)
	if err != nil {
		return "", err
	}
	return notation.Native.FormatGame(g), nil
}

type rulesChange struct {
	Record view.Record `json:"record"`
	Rules  string      `json:"rules"`
	// Dropped says, in the answer, why moves were left out.
	Dropped string `json:"dropped"`
}

// changeRules plays a tree again under other rules, as far as they allow its moves.
func changeRules(_ context.Context, request rulesChange) (rulesChange, error) {
	start, err := view.ParseStart(request.Record.Start)
	if err != nil {
		return rulesChange{}, err
	}
	setup := start.Setup()
	if setup.Rules, err = game.ParseRules(request.Rules); err != nil {
		return rulesChange{}, err
	}
	if start, err = setup.Position(); err != nil {
		return rulesChange{}, fmt.Errorf("the first position is impossible under %s rules: %w", setup.Rules, err)
	}
	g, dropped := request.Record.Game(start)
	if g.Result = ""; dropped != nil {
		request.Dropped = dropped.Error()
	}
	title := request.Record.Title
	request.Record = view.NewRecord(g, request.Record.Notation)
	request.Record.Title = title
	return request, nil
}
