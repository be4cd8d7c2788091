package notation

import (
	"errors"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Parse reads a text that holds one position or game. It returns the item's Err as its error.
func Parse(text string, opts Options) (Item, error) {
	if item, ok := parsePositionLine(text, opts); ok {
		return item, item.Err
	}
	var items []Item
	read(strings.NewReader(text), opts, true, func(item Item) bool {
		items = append(items, item)
		return len(items) < 2 && item.Err == nil
	})
	if len(items) == 0 {
		items = []Item{{Line: 1, Err: errors.New("there is no move or position here")}}
	} else if len(items) > 1 {
		items[0].Err = errors.New("there is more than one position or game here")
	}
	return items[0], items[0].Err
}

// parsePositionLine spares a batch of positions the cost of reading each as a file.
func parsePositionLine(text string, opts Options) (Item, bool) {
	const longest = 200
	settings, err := newResolver(opts)
	if err != nil || len(text) > longest || strings.ContainsFunc(text, func(char rune) bool { return char < ' ' || char > '~' || char == '[' || char == '{' }) {
		return Item{}, false
	}
	r, ok := positionRecord(newLine(1, text), settings.chosen)
	if !ok {
		return Item{}, false
	}
	return settings.resolve(r), true
}

// ParsePosition returns the position that a text stands for, as Parse reads it by default.
func ParsePosition(text string) (game.Position, error) {
	item, err := Parse(text, Options{})
	if err != nil {
		return game.Position{}, err
	}
	return item.Position(), nil
}

// ParseMoves reads moves that are played from p, and says which notation they
// were in. With Auto it detects that; native moves are understood whatever n is.
func ParseMoves(p game.Position, text string, n Notation) ([]game.Move, Notation, error) {
	settings, err := newResolver(Options{Notation: n, Rules: new(p.Rules())})
	if err != nil {
		return nil, n, err
	}
	r := record{line: 1, layout: &layout{Setup: p.Setup(), format: &native}}
	r.addMoves(strings.Fields(text), settings.chosen)
	if shapeOf(fromFirstWord(r.tokens)) == &native {
		settings.chosen = &native
	}
	item := settings.resolve(r)
	if item.Err != nil {
		return nil, n, item.Err
	}
	return item.Moves(), item.Notation, nil
}
