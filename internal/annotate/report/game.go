// Package report presents reviews: in the terminal, as JSON or a table, as a game
// file and as a web page, one by one or added up by player.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/reason"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Game is a game as it was read, with its review unless Err is set.
type Game struct {
	notation.Item
	// File is empty for a game given on the command line.
	File   string
	Review annotate.Review
}

var (
	sides = []game.Side{game.X, game.O}
	marks = []annotate.Mark{annotate.Inaccuracy, annotate.Mistake, annotate.Blunder}
)

// linePlies is how much of a line is shown to people.
const linePlies = 8

func shortened(line []game.Move) []game.Move { return line[:min(len(line), linePlies)] }

// worthShowing returns a proved line whole, and the start of an estimated one.
func worthShowing(v solver.MoveValue) []game.Move {
	if v.Result().Settled() {
		return v.Line
	}
	return shortened(v.Line)
}

// story puts a reviewed game into the words that the outputs share. Its methods
// take the index of a ply, which is also that of the position before it.
type story struct {
	*Game
	positions []game.Position
}

func newStory(g *Game) story { return story{g, annotate.Positions(g.Start, g.Moves())} }

func (g *Game) player(side game.Side) string {
	name := render.SideName(side)
	return render.Safe(cmp.Or(g.Tag(name), g.Tag("Player"+name), g.Tag("Player "+name)))
}

func (g *Game) title() string {
	if x, o := g.player(game.X), g.player(game.O); x != "" || o != "" {
		return cmp.Or(x, "X") + " vs " + cmp.Or(o, "O")
	}
	return "Game review"
}

func (g *Game) place() string {
	if g.File == "" || g.File == "-" {
		return ""
	}
	return render.Safe(fmt.Sprintf("%s:%d", g.File, g.Line))
}

func (s story) facts() []string {
	return slices.DeleteFunc([]string{
		render.Safe(s.Tag("Event")),
		render.Safe(s.Tag("Date")),
		s.Start.Rules().String() + " rules",
		render.Plural(len(s.Plies), "ply", "plies"),
		s.ending(),
	}, func(fact string) bool { return fact == "" })
}

func (s story) ending() string {
	status := s.positions[len(s.Plies)].Status()
	ending := [...]string{"unfinished", "X won", "O won", "drawn"}[status]
	if s.Result != "" && s.Result != "*" && s.Result != notation.ResultOf(status) {
		ending += ", recorded as " + s.Result
	}
	return ending
}

func (s story) moveName(i int, m game.Move) string { return s.Notation.FormatMove(s.positions[i], m) }

// played names a move by its side: "O's 5-3??".
func (s story) played(i int) string {
	ply := &s.Review.Plies[i]
	return render.SideName(ply.Side) + "'s " + s.moveName(i, ply.Played.Move) + string(ply.Mark)
}

func (s story) line(i int, line []game.Move) string {
	text := s.Notation.FormatMoves(s.positions[i], shortened(line))
	if len(line) > linePlies {
		text += " …"
	}
	return text
}

// Reason says why the move of a ply, given by its index, is marked. It reports
// false for a move with no mark.
func (g *Game) Reason(i int) (reason.Reason, bool) { return newStory(g).reason(i) }

func (s story) reason(i int) (reason.Reason, bool) {
	ply := &s.Review.Plies[i]
	if ply.Mark == annotate.NoMark {
		return reason.Reason{}, false
	}
	return reason.Of(s.positions[i], ply.Played, ply.Best, s.Notation)
}

// judgement says what a move did, and whether that is proved.
func judgement(ply *annotate.Ply) string {
	name := ply.Mark.Name()
	if name != "" {
		name = strings.ToUpper(name[:1]) + name[1:]
	}
	switch {
	case ply.Worsens:
		return name + ", proved: it turns " + resultNoun(ply.Before.Result()) + " into " + resultNoun(ply.Played.Result())
	case ply.Mark != annotate.NoMark:
		return fmt.Sprintf("%s, by estimate: it costs %.0f percentage points", name, 100*ply.Fall)
	case ply.Opening:
		return "A move of the given opening"
	case len(ply.Before.Moves) == 1:
		return "The only move"
	case ply.Keeps && ply.Played.Result() == solver.Loss:
		return "Every move loses"
	case ply.Keeps:
		return "Proved to keep the result"
	case !ply.Judged():
		return "Not reviewed"
	case ply.Best.Move == ply.Played.Move:
		return "The best move found"
	}
	return "Close to the best move found"
}

func resultNoun(result solver.Result) string {
	switch result {
	case solver.NoWin:
		return "a draw at best"
	case solver.NoLoss:
		return "at least a draw"
	default:
		return "a " + result.String()
	}
}

// note is a sentence about the whole game, and the ply that it speaks of, or 0.
type note struct {
	Text string `json:"text"`
	Ply  int    `json:"ply"`
}

func (s story) notes() []note {
	var notes []note
	add := func(ply int, format string, args ...any) {
		notes = append(notes, note{fmt.Sprintf(format, args...), ply})
	}
	switch ply := s.Review.Decided; {
	case s.Review.DecidedProved:
		add(ply, "Decided at ply %d by %s (proved).", ply, s.played(ply-1))
	case ply != 0:
		add(ply, "Decided at ply %d by %s (an estimate).", ply, s.played(ply-1))
	case len(s.Plies) > 0:
		add(0, "No move was found to decide the game.")
	}
	if plies := s.bookPlies(); len(plies) > 0 {
		add(0, "The estimates at %s are the book's.", plyList(plies))
	}
	if ply := s.Review.ProvedFrom; ply != 0 {
		add(ply, "The result is proved from ply %d on.", ply)
	}
	if end := s.positions[len(s.Plies)]; end.Status() == game.Ongoing {
		add(0, "At the end: %s.", render.Verdict(end, s.Review.Final.Value))
	}
	if s.Review.Interrupted {
		add(0, "The review was interrupted.")
	}
	return notes
}

func (s story) bookPlies() (plies []int) {
	for i := range s.Review.Plies {
		if s.Review.Plies[i].Before.Book {
			plies = append(plies, i+1)
		}
	}
	return plies
}

// plyList returns "ply 1", "plies 1 to 4" or "plies 1, 2, 5".
func plyList(plies []int) string {
	first, last := plies[0], plies[len(plies)-1]
	switch {
	case first == last:
		return fmt.Sprintf("ply %d", first)
	case last-first == len(plies)-1:
		return fmt.Sprintf("plies %d to %d", first, last)
	}
	return "plies " + strings.ReplaceAll(strings.Trim(fmt.Sprint(plies), "[]"), " ", ", ")
}

func (s story) accuracy(side game.Side) string { return accuracyText(s.Review.Tally(side)) }

// scoreOfX is X's expected score in a position, which the graphs show.
func (s story) scoreOfX(i int) float64 {
	score := s.Review.Finding(i).Expected
	if s.positions[i].ToMove() == game.O {
		return 1 - score
	}
	return score
}
