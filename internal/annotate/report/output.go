package report

import (
	"io"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// The formats of an output, beside those of package batch.
const (
	TextFormat = "text"
	GameFormat = "game"
)

// Formats lists the formats of reviews, the default first. A summary has all but GameFormat.
func Formats() []string { return []string{TextFormat, batch.JSON, GameFormat, batch.TSV, batch.CSV} }

// Output takes the games of a run in their order, the broken ones too.
type Output interface {
	Add(*Game) error
	// Finish writes whatever needs all the games.
	Finish() error
}

// ReviewOutput writes each game's review as it comes.
type ReviewOutput struct {
	To     io.Writer
	Format string
	Style  render.Style

	games int
	begun bool
}

// Add implements Output.
func (o *ReviewOutput) Add(g *Game) error {
	o.games++
	var text []byte
	switch {
	case o.Format == batch.JSON:
		text = JSON(g)
	case g.Err != nil:
		return nil
	case o.Format == TextFormat:
		text = o.paragraph(Text(g, o.Style))
	case o.Format == GameFormat:
		text = o.paragraph(GameFile(g))
	default:
		text = o.rows(g)
	}
	o.begun = o.begun || len(text) > 0
	_, err := o.To.Write(text)
	return err
}

// Finish implements Output.
func (*ReviewOutput) Finish() error { return nil }

func (o *ReviewOutput) paragraph(text string) []byte {
	if o.begun {
		text = "\n" + text
	}
	return []byte(text)
}

func (o *ReviewOutput) rows(g *Game) (text []byte) {
	s, grid := inNative(g), batch.Grid{Format: o.Format}
	place := append([]field{numberField("game", o.games)}, g.placeFields()...)
	for i := range g.Plies {
		fields := slices.Concat(place, s.moveFields(i))
		if i == 0 && !o.begun {
			text = append(text, grid.Line(namesOf(fields)...)...)
		}
		text = append(text, grid.Line(cellsOf(fields)...)...)
	}
	return text
}

// SummaryOutput writes a row for each player, once all the games are in.
type SummaryOutput struct {
	To     io.Writer
	Format string
	Style  render.Style

	summary Summary
}

// Add implements Output.
func (o *SummaryOutput) Add(g *Game) error {
	o.summary.Add(g)
	return nil
}

// Finish implements Output.
func (o *SummaryOutput) Finish() error {
	var text []byte
	switch o.Format {
	case TextFormat:
		text = []byte(o.summary.Text(o.Style))
	case batch.JSON:
		for _, player := range o.summary.Players() {
			var r render.Record
			addFields(&r, player.fields()...)
			text = append(text, r.Line()...)
		}
	default:
		grid := batch.Grid{Format: o.Format}
		text = append(text, grid.Line(namesOf(new(PlayerSummary).fields())...)...)
		for _, player := range o.summary.Players() {
			text = append(text, grid.Line(cellsOf(player.fields())...)...)
		}
	}
	_, err := o.To.Write(text)
	return err
}
