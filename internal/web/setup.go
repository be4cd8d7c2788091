package web

import (
	"context"
	"errors"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
)

// draft is a position that someone is setting up by hand.
type draft struct {
	Cells  string `json:"cells"`
	ToMove string `json:"toMove"`
	// Forced counts the boards from 1, with 0 for a free move.
	Forced int    `json:"forced"`
	Rules  string `json:"rules"`
	// WonO holds the boards in which O made its line first. It matters only where X has one too.
	WonO game.Mask `json:"wonO"`
}

// checkedDraft has either a record or a problem. A draft is often impossible on its way, so that is no error.
type checkedDraft struct {
	Record  *view.Record `json:"record"`
	Problem string       `json:"problem"`
	Warning string       `json:"warning"`
}

func setUp(_ context.Context, d draft) (checkedDraft, error) {
	setup, err := d.setup()
	if err != nil {
		return checkedDraft{}, err
	}
	p, problem := setup.Position()
	if problem != nil {
		return checkedDraft{Problem: problem.Error()}, nil
	}
	checked := checkedDraft{Record: new(positionRecord(p))}
	if !p.CountsFit() {
		checked.Warning = fmt.Sprintf("No game has %s of X and %d of O with %s to move, but it can be analysed.",
			render.Plural(p.MarkCount(game.X), "mark", "marks"), p.MarkCount(game.O), render.SideName(p.ToMove()))
	}
	return checked, nil
}

func (d draft) setup() (game.Setup, error) {
	sides := map[string]game.Side{"x": game.X, "o": game.O}
	toMove, named := sides[d.ToMove]
	if len(d.Cells) != view.Squares || !named {
		return game.Setup{}, errors.New("a position needs 81 cells and a side to move")
	}
	rules, err := game.ParseRules(d.Rules)
	setup := game.Setup{ToMove: toMove, Forced: d.Forced - 1, Rules: rules}
	for square := range view.Squares {
		if side, marked := sides[d.Cells[square:square+1]]; marked {
			setup.Marks[square/9][side] |= 1 << (square % 9)
		}
	}
	for board, marks := range setup.Marks {
		if marks[game.O].HasLine() && d.WonO.Has(board) {
			setup.Won[game.O] |= 1 << board
		} else if marks[game.X].HasLine() {
			setup.Won[game.X] |= 1 << board
		}
	}
	return setup, err
}
