package report

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// inNative returns the story in the notation that records and game files have.
func inNative(g *Game) story {
	native := *g
	native.Notation = notation.Native
	return newStory(&native)
}

func (g *Game) placeFields() []field {
	return []field{textField("file", g.File).when(g.File != ""), numberField("line", g.Line).when(g.Line > 0)}
}

func (s story) moveFields(i int) []field {
	p, ply := s.positions[i], &s.Review.Plies[i]
	why, marked := s.reason(i)
	return slices.Concat([]field{
		numberField("ply", i+1),
		textField("side", ply.Side.String()),
		textField("player", s.playerOrSide(ply.Side)),
		textField("phase", annotate.PhaseOf(p).String()),
		textField("position", notation.FormatPosition(p)),
		textField("move", ply.Played.Move.String()),
		textField("mark", string(ply.Mark)),
	}, valueFields("", ply.Played.Value), []field{
		textField("best", ply.Best.Move.String()),
	}, valueFields("best_", ply.Best.Value), []field{
		accuracyField("accuracy", ply.Accuracy(), ply.Judged()),
		numberField("depth", ply.Before.Depth).when(ply.Judged()),
		flagField("book", ply.Before.Book),
		flagField("given", ply.Opening),
		lineField("pv", ply.Played.Line).when(marked),
		lineField("best_pv", ply.Best.Line).when(marked),
		textField("reason", why.Text).when(marked),
	})
}

func valueFields(prefix string, v solver.Value) []field {
	plies, decisive := v.PliesAtMost()
	return []field{
		textField(prefix+"result", v.Result().String()),
		numberField(prefix+"plies", plies).when(decisive && v.Exact()),
		numberField(prefix+"plies_at_most", plies).when(decisive && !v.Exact()),
		numberField(prefix+"expected", render.Expected(v)),
	}
}

func (p *PlayerSummary) fields() []field {
	fields := slices.Concat([]field{
		textField("player", p.Name),
		numberField("games", p.Games),
		numberField("wins", p.Wins),
		numberField("draws", p.Draws),
		numberField("losses", p.Losses),
		numberField("score", p.Score()),
		numberField("wins_thrown_away", p.WinsThrown),
	}, tallyFields("", p.Total()))
	for _, phase := range annotate.Phases() {
		fields = append(fields, tallyFields(phase.String()+"_", p.Phases[phase])...)
	}
	return fields
}

func tallyFields(prefix string, t annotate.Tally) []field {
	accuracy, known := t.Accuracy()
	return []field{
		numberField(prefix+"moves", t.Moves),
		accuracyField(prefix+"accuracy", accuracy, known),
		numberField(prefix+"inaccuracies", t.Inaccuracies),
		numberField(prefix+"mistakes", t.Mistakes),
		numberField(prefix+"blunders", t.Blunders),
	}
}
