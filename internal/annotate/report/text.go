package report

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Text returns the review for a terminal: the moves, the board at each turning
// point, the graph, and last the summary, where it stays in sight.
func Text(g *Game, style render.Style) string {
	t := terminal{newStory(g), style}
	if len(g.Plies) == 0 {
		return t.heading() + render.Board(g.Start, render.Highlights{}, style) + "There are no moves to review.\n" + t.conclusions()
	}
	parts := []string{t.heading(), t.moveList()}
	for i, ply := range g.Review.Plies {
		if ply.Mark == annotate.Blunder || i+1 == g.Review.Decided {
			parts = append(parts, t.turningPoint(i))
		}
	}
	return strings.Join(append(parts, t.graph(), t.scores(), t.conclusions()), "\n")
}

type terminal struct {
	story
	style render.Style
}

func (t terminal) heading() string {
	title := t.style.Bold(t.title())
	if place := t.place(); place != "" {
		title += "  " + t.style.Dim(place)
	}
	return title + "\n" + strings.Join(t.facts(), ", ") + "\n"
}

func (t terminal) moveList() string {
	rows := [][]cell{{{"ply", t.style.Dim}, {"move", t.style.Dim}, {"value", t.style.Dim}, {"best", t.style.Dim}, {"value", t.style.Dim}}}
	for i, ply := range t.Review.Plies {
		row := []cell{
			{text: fmt.Sprintf("%3d", i+1)},
			{render.SideName(ply.Side) + " " + t.moveName(i, ply.Played.Move) + string(ply.Mark), t.markColour(ply.Mark)},
			t.value(ply.Played.Value),
		}
		switch {
		case ply.Opening:
			row = append(row, cell{"given", t.style.Dim})
		case !ply.Judged():
			row = append(row[:2], cell{"not reviewed", t.style.Dim})
		case ply.Best.Move == ply.Played.Move:
			row = append(row, cell{"same", t.style.Dim})
		default:
			row = append(row, cell{text: t.moveName(i, ply.Best.Move)}, t.value(ply.Best.Value))
		}
		rows = append(rows, row)
	}
	var text strings.Builder
	lines := align(rows)
	text.WriteString(lines[0] + "\n")
	for i, ply := range t.Review.Plies {
		text.WriteString(lines[i+1] + "\n")
		if why, marked := t.reason(i); marked {
			text.WriteString(indented("", why.Text) + "\n" + t.wholeLine("played: ", i, ply.Played) + t.wholeLine("better: ", i, ply.Best))
		}
	}
	return text.String() + t.style.Dim("Values are the mover's. ~ marks an estimated score; the rest is proved.") + "\n"
}

func (t terminal) wholeLine(label string, i int, v solver.MoveValue) string {
	return t.style.Dim(indented(label, t.Notation.FormatMoves(t.positions[i], worthShowing(v)))) + "\n"
}

// indented sets a remark under its move.
func indented(label, text string) string {
	const margin, width = "       ", 79
	indent := strings.Repeat(" ", len(margin+label))
	return margin + label + render.Wrap(text, width-len(indent), indent)
}

func (t terminal) value(v solver.Value) cell {
	return cell{render.ValueWords(v), func(text string) string { return t.style.Result(v.Result(), text) }}
}

func (t terminal) markColour(mark annotate.Mark) func(string) string {
	switch mark {
	case annotate.NoMark:
		return nil
	case annotate.Blunder:
		return t.style.Bad
	default:
		return t.style.Doubtful
	}
}

func (t terminal) turningPoint(i int) string {
	ply := &t.Review.Plies[i]
	heading := fmt.Sprintf("Ply %d, %s", i+1, t.played(i))
	if i+1 == t.Review.Decided {
		heading += ", the deciding move"
	}
	board := render.Board(t.positions[i], render.Highlights{Best: []game.Move{ply.Best.Move}, Played: []game.Move{ply.Played.Move}}, t.style)
	return t.style.Bold(heading) + "\n" + judgement(ply) + ".\n" + board + strings.Join(align([][]cell{
		{{text: "(+) played"}, t.value(ply.Played.Value), {text: t.line(i, ply.Played.Line)}},
		{{text: "[*] best"}, t.value(ply.Best.Value), {text: t.line(i, ply.Best.Line)}},
	}), "\n") + "\n"
}

func (t terminal) scores() string {
	rows := [][]cell{{{}, {"accuracy", t.style.Dim}}}
	for _, mark := range marks {
		rows[0] = append(rows[0], cell{string(mark), t.style.Dim})
	}
	for _, side := range sides {
		row := []cell{{text: render.SideName(side)}, {text: t.accuracy(side)}}
		for _, count := range markCounts(t.Review.Tally(side)) {
			row = append(row, cell{text: count})
		}
		rows = append(rows, append(row, cell{text: t.player(side)}))
	}
	return strings.Join(align(rows), "\n") + "\n"
}

func (t terminal) conclusions() string {
	var text strings.Builder
	for _, note := range t.notes() {
		text.WriteString(note.Text + "\n")
	}
	return text.String()
}

// cell is text and its colour, kept apart because escapes have no width.
type cell struct {
	text  string
	paint func(string) string
}

func align(rows [][]cell) []string {
	widths := map[int]int{}
	for _, row := range rows {
		for column, c := range row {
			widths[column] = max(widths[column], utf8.RuneCountInString(c.text))
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		for column, c := range row {
			padding := strings.Repeat(" ", widths[column]+2-utf8.RuneCountInString(c.text))
			if c.paint != nil {
				c.text = c.paint(c.text)
			}
			lines[i] += c.text + padding
		}
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}
