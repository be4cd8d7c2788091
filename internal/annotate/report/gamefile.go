package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// A review's remarks take the form of PGN's embedded commands, by which the next
// review tells them from the user's comments. Saved files rely on this form.
func remark(format string, args ...any) string {
	return "[%review " + fmt.Sprintf(format, args...) + "]"
}

var remarkPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*\[%review\s[^\]]*\]`) })

// GameFile returns the game with the review's marks, remarks and better lines in
// place of any earlier review's. It is in native notation, the one that has variations.
func GameFile(g *Game) string {
	s := inNative(g)
	annotated := g.Game
	annotated.Variation = withoutReview(g.Variation)
	annotated.Comments = append(annotated.Comments, s.summaryRemark())
	for i := range annotated.Plies {
		s.addVerdict(&annotated.Plies[i], i)
	}
	return notation.Native.FormatGame(annotated)
}

func (s story) summaryRemark() string {
	sentences := []string{fmt.Sprintf("Accuracy: X %s, O %s.", s.accuracy(game.X), s.accuracy(game.O))}
	for _, note := range s.notes() {
		sentences = append(sentences, note.Text)
	}
	return remark("%s", strings.Join(sentences, " "))
}

func (s story) addVerdict(to *notation.Ply, i int) {
	ply := &s.Review.Plies[i]
	if !ply.Judged() {
		return
	}
	// The review has no marks of praise, so the user's stand unless it finds fault.
	if ply.Mark != annotate.NoMark || !strings.HasPrefix(to.Mark, "!") {
		to.Mark = string(ply.Mark)
	}
	text := render.ValueWords(ply.Played.Value)
	switch why, marked := s.reason(i); {
	case marked:
		text += ". " + judgement(ply) + ". " + why.Text
		better := notation.NewVariation(worthShowing(ply.Best))
		better.Plies[0].Comments = []string{remark("best: %s", render.ValueWords(ply.Best.Value))}
		to.Variations = append(to.Variations, better)
	case ply.Best.Move != ply.Played.Move:
		text += fmt.Sprintf("; best %s, %s", ply.Best.Move, render.ValueWords(ply.Best.Value))
	}
	to.Comments = append(to.Comments, remark("%s", text))
}

// withoutReview returns a copy without a review's remarks and better lines. A
// better line stays if the user has written in it.
func withoutReview(v notation.Variation) notation.Variation {
	kept := notation.Variation{Comments: usersComments(v.Comments), Plies: slices.Clone(v.Plies)}
	for i, ply := range v.Plies {
		kept.Plies[i].Comments = usersComments(ply.Comments)
		kept.Plies[i].Variations = nil
		for _, variation := range ply.Variations {
			if stripped := withoutReview(variation); !fromReview(variation) || hasAnnotations(stripped) {
				kept.Plies[i].Variations = append(kept.Plies[i].Variations, stripped)
			}
		}
	}
	return kept
}

func usersComments(comments []string) []string {
	var kept []string
	for _, comment := range comments {
		if text := strings.TrimSpace(remarkPattern().ReplaceAllString(comment, "")); text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}

func fromReview(v notation.Variation) bool {
	return len(v.Plies) > 0 && slices.ContainsFunc(v.Plies[0].Comments, remarkPattern().MatchString)
}

func hasAnnotations(v notation.Variation) bool {
	return len(v.Comments) > 0 || slices.ContainsFunc(v.Plies, func(ply notation.Ply) bool {
		return ply.Mark != "" || len(ply.Comments) > 0 || len(ply.Variations) > 0
	})
}
