package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestTextShowsMovesBoardsAndGraph(t *testing.T) {
	g := exampleGame(t)
	text := Text(g, render.Style{})
	want := []string{"█ proved", "The result is proved from ply", fmt.Sprintf("Decided at ply %d", g.Review.Decided)}
	boards := 0
	for i, ply := range g.Review.Plies {
		want = append(want, fmt.Sprintf("%3d  %s %s%s ", i+1, render.SideName(ply.Side), ply.Played.Move, ply.Mark))
		if why, _ := g.Reason(i); ply.Mark != annotate.NoMark {
			want = append(want, indented("", why.Text)+"\n       played: "+ply.Played.Move.String(), "better: "+ply.Best.Move.String())
		}
		if ply.Mark == annotate.Blunder || i+1 == g.Review.Decided {
			boards++
		}
	}
	for _, part := range want {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
	if got := strings.Count(text, "┌"); got != boards || boards == 0 {
		t.Errorf("%d boards for %d turning points", got, boards)
	}
	coloured := Text(g, render.Style{Color: true})
	if plain := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""); plain != text || coloured == text {
		t.Errorf("colour should change nothing else:\n%s", plain)
	}
}

func TestTextKeepsTheUsersNotationAndTamesTheirText(t *testing.T) {
	g := reviewed(t, "C/NE NE/S S/W")
	g.File, g.Tags = "\x1b[2J.pgn", []notation.Tag{{Name: "X", Value: "\x1b]0;Ada\a"}, {Name: "Event", Value: "\u009b2J"}}
	if text := Text(g, render.Style{}); !strings.Contains(text, "O NE/S") || strings.ContainsAny(text, "\x1b\a\u009b") {
		t.Errorf("got %q", text)
	}
}
