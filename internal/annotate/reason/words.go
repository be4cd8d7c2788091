package reason

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// lineNames are in the order of game.Lines.
var lineNames = [...]string{
	"the top row", "the middle row", "the bottom row",
	"the left column", "the middle column", "the right column",
	"the 1-5-9 diagonal", "the 3-5-7 diagonal",
}

func name(side game.Side) string { return render.SideName(side) }

func boardName(board int) string { return "board " + strconv.Itoa(board+1) }

// list joins words as in "a, b and c".
func list(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

// name returns the move of a ply, in the user's notation.
func (r *replay) name(ply int) string {
	r.told.Line = r.line
	return r.notation.FormatMove(r.after[ply-1], r.line[ply-1])
}

// boards names falls in the order in which they come: "boards 6 and 3".
func (r *replay) boards(falls ...Fall) string {
	r.told.Line, r.told.Falls = r.line, append(r.told.Falls, falls...)
	if len(falls) == 1 {
		return boardName(falls[0].Board)
	}
	var numbers []string
	for _, fall := range falls {
		numbers = append(numbers, strconv.Itoa(fall.Board+1))
	}
	return "boards " + list(numbers)
}

func (r *replay) bigLines(lines ...BigLine) string {
	r.told.BigLines = append(r.told.BigLines, lines...)
	all := game.Lines()
	var names []string
	for _, line := range lines {
		names = append(names, lineNames[slices.Index(all[:], line.Boards)])
	}
	return list(names)
}

func (r *replay) madeLine(side game.Side) string {
	return r.bigLines(BigLine{Side: side, Boards: r.madeBy(side), Made: true})
}

// count gives the boards won at the end, the side's first: "5 boards to 3".
func (r *replay) count(side game.Side) string {
	return fmt.Sprintf("%s to %d", render.Plural(r.end().Won(side).Count(), "board", "boards"), r.end().Won(side.Other()).Count())
}

// destination says where the move sends the opponent.
func (r *replay) destination(send string) string {
	p := &r.after[1]
	r.told.Line, r.told.SentTo, r.told.FreeMove = r.line, p.Playable(), p.Forced() == game.Free
	if r.told.FreeMove {
		return "gives " + name(r.opponent) + " a free move"
	}
	return send + " " + name(r.opponent) + " to " + boardName(p.Forced())
}
