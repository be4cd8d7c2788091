package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/reason"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// pageTitle tells games without players apart by their number in the input.
func (g *Game) pageTitle(number int) string {
	switch {
	case g.player(game.X) != "" || g.player(game.O) != "":
		return g.title()
	case len(g.Plies) == 0 && g.Err == nil:
		return fmt.Sprintf("Position %d", number)
	}
	return fmt.Sprintf("Game %d", number)
}

// PageRecord returns the game for a page, without what an earlier review wrote in it.
// It needs no Review.
func (g *Game) PageRecord(number int) view.Record {
	own := g.Game
	own.Variation = withoutReview(g.Variation)
	record := view.NewRecord(own, g.Notation)
	record.Title = g.pageTitle(number)
	return record
}

// PageReview returns the review for a page.
func (g *Game) PageReview() view.Review {
	s := newStory(g)
	review := view.Review{Facts: strings.Join(s.facts(), " · "), Players: s.pagePlayers(), Notes: s.pageNotes(), Verdicts: []view.Verdict{}}
	for i := range s.positions {
		review.Analyses = append(review.Analyses, s.pageAnalysis(i))
	}
	for i := range g.Plies {
		review.Verdicts = append(review.Verdicts, s.pageVerdict(i))
	}
	return review
}

func (s story) pagePlayers() []view.Player {
	var players []view.Player
	for _, side := range sides {
		player := view.Player{Side: side.String(), Name: s.player(side), Accuracy: s.accuracy(side)}
		for _, mark := range marks {
			player.Counts = append(player.Counts, s.Review.Count(side, mark))
		}
		players = append(players, player)
	}
	return players
}

func (s story) pageNotes() []view.Note {
	notes := []view.Note{}
	for _, note := range s.notes() {
		notes = append(notes, view.Note{Text: note.Text, Ply: note.Ply})
	}
	if ply := s.lastEstimate() + 1; ply > 0 && ply < len(s.Plies) {
		notes = append(notes, view.Note{Text: fmt.Sprintf("After ply %d, every legal move is proved.", ply), Ply: ply})
	}
	for _, warning := range s.Warnings {
		notes = append(notes, view.Note{Text: "Warning: " + warning + "."})
	}
	return notes
}

// lastEstimate returns the last position in which the result of some move is not proved, or −1.
func (s story) lastEstimate() int {
	for i := range slices.Backward(s.positions) {
		if slices.ContainsFunc(s.Review.Finding(i).Moves, func(move solver.MoveValue) bool { return !move.Result().Settled() }) {
			return i
		}
	}
	return -1
}

// pageAnalysis also judges every move where the one played was marked, for Retry.
func (s story) pageAnalysis(i int) view.Analysis {
	p, finding := s.positions[i], s.Review.Finding(i)
	analysis := view.NewAnalysis(p, finding.Value, finding.Moves, finding.Depth)
	analysis.Book = finding.Book
	if i == len(s.Plies) || s.Review.Plies[i].Mark == annotate.NoMark {
		return analysis
	}
	for n, move := range finding.Moves {
		tried := finding.Judge(p.ToMove(), move.Move)
		verdict := newVerdict(&tried)
		if tried.Mark != annotate.NoMark {
			verdict.Reason = view.NewRefutation(reason.Of(p, tried.Played, tried.Best, s.Notation))
		}
		analysis.Choices[n].Verdict = &verdict
	}
	return analysis
}

func (s story) pageVerdict(i int) view.Verdict {
	ply := &s.Review.Plies[i]
	verdict := newVerdict(ply)
	if why, marked := s.reason(i); marked {
		verdict.Reason = view.NewReason(why)
		verdict.Remark = remark("%s. %s. %s", render.ValueWords(ply.Played.Value), verdict.Text, why.Text)
	}
	return verdict
}

func newVerdict(ply *annotate.Ply) view.Verdict {
	return view.Verdict{Mark: string(ply.Mark), Text: judgement(ply), Proved: ply.Worsens}
}
