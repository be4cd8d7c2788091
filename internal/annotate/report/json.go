package report

import (
	"strconv"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// JSON returns the review, or the error of a broken game, as one line.
func JSON(g *Game) []byte {
	var r render.Record
	addFields(&r, g.placeFields()...)
	r.Object("tags", func() { addTags(&r, g.Tags) })
	if g.Err != nil {
		r.String("error", g.Err.Error())
		return r.Line()
	}
	end := g.Position()
	r.String("position", notation.FormatPosition(g.Start))
	r.String("rules", g.Start.Rules().String())
	r.String("status", end.Status().String())
	addConclusions(&r, &g.Review)
	s := inNative(g)
	r.Objects("moves", len(g.Plies), func(i int) { addFields(&r, s.moveFields(i)...) })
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

func addConclusions(r *render.Record, review *annotate.Review) {
	r.Object("accuracy", func() {
		for _, side := range sides {
			accuracy, known := review.Accuracy(side)
			addFields(r, accuracyField(side.String(), accuracy, known))
		}
	})
	if review.Decided != 0 {
		r.Int("decided_ply", review.Decided)
		r.Raw("decided_proved", strconv.AppendBool(nil, review.DecidedProved))
	}
	addFields(r, numberField("proved_from_ply", review.ProvedFrom).when(review.ProvedFrom != 0), flagField("interrupted", review.Interrupted))
}
