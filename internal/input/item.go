package input

import (
	"context"
	"fmt"
	"iter"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Item is a position or a game, or the error in its place, and where it came from.
// Its Line is 0 where it stands for a whole file.
type Item struct {
	notation.Item
	// File is empty for words of the command line.
	File string
	// ID is the cell of a table's id column.
	ID string
	// Columns holds a row's other cells, or a game's tags.
	Columns []table.Field
	// InTable says that the item is a row of a table.
	InTable bool
	// Unread is the text that Err is about, if that is a cell or a line.
	Unread string
}

// Place returns "games.txt:12: " for the start of a message. Words have no place.
func Place(file string, line int) string {
	if file == Stdin {
		file = "stdin"
	}
	switch {
	case file == "":
		return ""
	case line == 0:
		return file + ": "
	}
	return fmt.Sprintf("%s:%d: ", file, line)
}

// Place returns the item's file, line and id for the start of a message.
func (i *Item) Place() string {
	if i.ID != "" {
		return Place(i.File, i.Line) + "id " + i.ID + ": "
	}
	return Place(i.File, i.Line)
}

// Failure returns Err with its place, or nil.
func (i *Item) Failure() error {
	if _, namesFile := i.Err.(*openError); i.Err == nil || namesFile { //nolint:errorlint // A wrapped one needs its place.
		return i.Err
	}
	return fmt.Errorf("%s%w", i.Place(), i.Err)
}

// WasRead tells an item, good or broken, from a file that gave none.
func (i *Item) WasRead() bool { return i.Err == nil || i.Line > 0 }

// LastMove holds the move that led to the position, if the input has one.
func (i *Item) LastMove() []game.Move {
	if len(i.Plies) == 0 {
		return nil
	}
	return []game.Move{i.Plies[len(i.Plies)-1].Move}
}

// Positions returns the position at every ply, from 0. A broken item has none.
func (i *Item) Positions() []game.Position {
	if i.Err != nil {
		return nil
	}
	positions := []game.Position{i.Start}
	for n, ply := range i.Plies {
		positions = append(positions, positions[n].After(ply.Move))
	}
	return positions
}

// Sole returns the only item, for commands that work on exactly one position.
func Sole(ctx context.Context, items iter.Seq[Item]) (Item, error) {
	var sole Item
	found := false
	for item := range items {
		switch {
		case item.Err != nil:
			return Item{}, item.Failure()
		case found:
			return Item{}, fmt.Errorf("%sthis is a second position, and only one can be taken", item.Place())
		}
		sole, found = item, true
	}
	return sole, ctx.Err()
}
