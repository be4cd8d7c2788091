package report

import (
	"math"
	"strconv"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// JSON returns the review, or the error of a broken game, as one line.
func JSON(g *Game) []byte {
	var r render.Record
	if g.File != "" {
		r.String("file", g.File)
	}
	if g.Line > 0 {
		r.Int("line", g.Line)
	}
	r.Object("tags", func() { addTags(&r, g.Tags) })
	if g.Err != nil {
		r.String("error", g.Err.Error())
		return r.Line()
	}
	end := g.Position()
	r.String("position", notation.FormatPosition(g.Start))
	r.String("rules", g.Start.Rules().String())
	r.String("status", end.Status().String())
	addSummary(&r, &g.Review)
	r.Objects("moves", len(g.Review.Plies), func(i int) {
		r.Int("ply", i+1)
		addPly(&r, &g.Review.Plies[i])
	})
	return r.Line()
}

// addTags keeps the first of tags that share a name, as a JSON object has each key once.
func addTags(r *render.Record, tags []notation.Tag) {
	seen := map[string]bool{}
	for _, tag := range tags {
		if !seen[tag.Name] {
			r.String(tag.Name, tag.Value)
		}
		seen[tag.Name] = true
	}
}

func addSummary(r *render.Record, review *annotate.Review) {
	r.Object("accuracy", func() {
		for _, side := range sides {
			if accuracy, ok := review.Accuracy(side); ok {
				r.Float(side.String(), hundredths(accuracy))
			}
		}
	})
	if review.Decided != 0 {
		r.Int("decided_ply", review.Decided)
		r.Raw("decided_proved", strconv.AppendBool(nil, review.DecidedProved))
	}
	if review.ProvedFrom != 0 {
		r.Int("proved_from_ply", review.ProvedFrom)
	}
	if review.Interrupted {
		r.Raw("interrupted", []byte("true"))
	}
}

func addPly(r *render.Record, ply *annotate.Ply) {
	r.String("move", ply.Played.Move.String())
	r.String("mark", string(ply.Mark))
	r.Value(ply.Played.Value)
	r.String("best", ply.Best.Move.String())
	r.String("best_result", ply.Best.Result().String())
	r.Float("best_expected", render.Expected(ply.Best.Value))
	if ply.Mark != annotate.NoMark {
		r.Moves("best_pv", ply.Best.Line)
	}
	if ply.Judged() {
		r.Float("accuracy", hundredths(ply.Accuracy()))
		r.Int("depth", ply.Before.Depth)
	}
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }
