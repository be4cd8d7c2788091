package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/notation"
)

// pick applies Ply and Play.
func (r *Reader) pick(item *notation.Item) error {
	if r.Ply != nil {
		if *r.Ply > len(item.Plies) {
			return fmt.Errorf("--ply %d is past the end: the last ply here is %d", *r.Ply, len(item.Plies))
		}
		if *r.Ply < len(item.Plies) {
			item.Plies = item.Plies[:*r.Ply]
			forgetResult(item)
		}
	}
	if strings.TrimSpace(r.Play) == "" {
		return nil
	}
	if err := r.play(item); err != nil {
		return fmt.Errorf("--play: %w", err)
	}
	forgetResult(item)
	return nil
}

// forgetResult is for a game that no longer ends where it was recorded to.
func forgetResult(item *notation.Item) {
	item.Result = ""
	item.Tags = slices.DeleteFunc(item.Tags, func(tag notation.Tag) bool { return strings.EqualFold(tag.Name, "Result") })
}

// play prefers the notation of the input. Once the user has written moves in a
// notation or named one, only native moves may differ from it: an illegal move
// must not pass for a legal one of a look-alike.
func (r *Reader) play(item *notation.Item) error {
	from := item.Position()
	moves, written, err := notation.ParseMoves(from, r.Play, item.Notation)
	if err != nil {
		committed := r.Notation.Notation != notation.Auto || len(item.Plies) > 0 && item.Notation != notation.Native
		var detectErr error
		switch moves, written, detectErr = notation.ParseMoves(from, r.Play, notation.Auto); {
		case detectErr == nil && written == notation.Native:
		case committed:
			return err
		case detectErr != nil:
			return detectErr
		default:
			item.Notes = append(item.Notes, "read --play as "+string(written)+" notation")
		}
	}
	item.Notation, item.Plies = written, append(item.Plies, notation.NewVariation(moves).Plies...)
	return nil
}
