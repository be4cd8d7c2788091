package report

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestGameFileReadsBackAndDoesNotGrow(t *testing.T) {
	g := exampleGame(t)
	text := GameFile(g)
	again := reviewed(t, text)
	if !slices.Equal(again.Moves(), g.Moves()) || !slices.Equal(again.Tags, g.Tags) || again.Result != g.Result {
		t.Fatalf("the game changed:\n%s", text)
	}
	for i, ply := range g.Review.Plies {
		read := again.Plies[i]
		better := slices.ContainsFunc(read.Variations, func(v notation.Variation) bool { return slices.Equal(v.Moves(), worthShowing(ply.Best)) })
		why, explained := g.Reason(i)
		explained = explained && strings.Contains(strings.Join(read.Comments, ""), why.Text)
		if marked := ply.Mark != annotate.NoMark; read.Mark != string(ply.Mark) || better != marked || explained != marked {
			t.Errorf("ply %d has mark %q, and reads back as %+v", i+1, ply.Mark, read)
		}
	}
	if second := GameFile(again); second != text {
		t.Errorf("a second review changed\n%s\ninto\n%s", text, second)
	}
}

// The fixture is a review as the first release wrote it, in which a user then wrote.
func TestAnEarlierReviewGivesWayAndTheUsersNotesStay(t *testing.T) {
	saved, err := os.ReadFile("testdata/reviewed.pgn")
	if err != nil {
		t.Fatal(err)
	}
	g := reviewed(t, string(saved))
	want := reviewed(t, `{My preface} 1. 5-5! {Centre [my habit]} (1. 1-1 {Mine}) 5-1? (1... 5-2 2-5 {Then what?}) 2. 1-5?? {Oops}`)
	if got := withoutReview(g.Variation); !reflect.DeepEqual(got, withoutReview(want.Variation)) {
		t.Errorf("got %+v\nwant %+v", got, want.Variation)
	}
	g.Review.Plies[0].Mark, g.Review.Plies[2].Mark = annotate.NoMark, annotate.NoMark
	if text := GameFile(g); !strings.Contains(text, "5-5! ") || strings.Contains(text, "1-5??") {
		t.Errorf("praise should stay, and a mark that no longer holds go:\n%s", text)
	}
}
