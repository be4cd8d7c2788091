package render

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Sizes in the picture's own units.
const (
	svgCell   = 50
	svgSmall  = 3 * svgCell
	svgGap    = 12
	svgMargin = 16
	svgWidth  = 3*svgSmall + 2*svgGap + 2*svgMargin
	svgHeight = svgWidth + 84
)

const (
	inkColor      = "#1d2430"
	faintColor    = "#5b6472"
	gridColor     = "#c3c9d2"
	playableColor = "#fff8dc"
	shutColor     = "#eceef1"
)

// Blue and orange stay apart for the colour-blind; shapes and letters say the same.
var sideColors = [2]string{"#0b63b6", "#c2500a"}

// picture collects SVG elements. They are styled by attributes, not CSS, so that
// any viewer or editor shows them alike.
type picture struct {
	strings.Builder
}

// SVG draws the board with the value of every legal move on its cell, and the verdict below.
func (r Report) SVG(a *solver.Analysis) string {
	p := a.Position
	var pic picture
	pic.addf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">`, svgWidth, svgHeight)
	pic.addf(`<title>%s</title>`, html.EscapeString(Verdict(p, a.Value)))
	pic.addf(`<desc>%s</desc>`, html.EscapeString(notation.FormatPosition(p)))
	pic.addf(`<rect width="%d" height="%d" fill="#fff"/>`, svgWidth, svgHeight)
	for board := range 9 {
		pic.smallBoard(&p, board, r.Played)
	}
	for _, m := range a.Moves {
		pic.moveValue(m)
	}
	summary := fmt.Sprintf("%s rules", p.Rules())
	if p.Status() == game.Ongoing {
		summary = SideName(p.ToMove()) + " to move, " + summary
	}
	if len(a.Line) > 0 {
		x, y := cellCorner(a.Line[0])
		pic.addf(`<rect x="%d" y="%d" width="%d" height="%[3]d" rx="5" fill="none" stroke="%s" stroke-width="4"/>`, x+2, y+2, svgCell-4, inkColor)
		summary += ". Best move (framed): " + r.Notation.FormatMove(p, a.Line[0])
	}
	pic.text(svgWidth/2, svgWidth+16, 20, inkColor, "bold", Verdict(p, a.Value))
	pic.text(svgWidth/2, svgWidth+42, 15, inkColor, "normal", summary)
	if len(a.Moves) > 0 {
		pic.text(svgWidth/2, svgWidth+66, 12, faintColor, "normal", "Proved: W7 wins in 7 plies, L loses, D draws. Estimated: ~")
	}
	pic.addf(`</svg>`)
	return pic.String()
}

func (pic *picture) addf(format string, args ...any) { fmt.Fprintf(pic, format+"\n", args...) }

func (pic *picture) text(x, y, size int, color, weight, text string) {
	pic.addf(`<text x="%d" y="%d" font-size="%d" fill="%s" font-weight="%s">%s</text>`, x, y, size, color, weight, html.EscapeString(text))
}

func cellCorner(cell game.Move) (x, y int) {
	offset := func(board, cell int) int { return svgMargin + board*(svgSmall+svgGap) + cell*svgCell }
	return offset(cell.Board()%3, cell.Cell()%3), offset(cell.Board()/3, cell.Cell()/3)
}

func (pic *picture) smallBoard(p *game.Position, board int, played []game.Move) {
	x, y := cellCorner(game.NewMove(board, 0))
	fill, border, borderWidth := "#fff", faintColor, 1
	if p.Playable().Has(board) {
		fill, border, borderWidth = playableColor, inkColor, 3
	} else if p.Shut().Has(board) {
		fill = shutColor
	}
	pic.addf(`<rect x="%d" y="%d" width="%d" height="%[3]d" rx="4" fill="%s" stroke="%s" stroke-width="%d"/>`, x, y, svgSmall, fill, border, borderWidth)
	for i := 1; i < 3; i++ {
		pic.addf(`<path d="M%d %dv%dM%d %dh%[3]d" stroke="%[6]s"/>`, x+i*svgCell, y+2, svgSmall-4, x+2, y+i*svgCell, gridColor)
	}
	if side, won := owner(p, board); won {
		pic.mark(side, x+svgSmall/2, y+svgSmall/2, 56, 20, 0.25)
	}
	for cell := range 9 {
		move := game.NewMove(board, cell)
		side, marked := markAt(p, move)
		if !marked {
			continue
		}
		thickness := 4
		if slices.Contains(played, move) {
			thickness = 8
		}
		x, y := cellCorner(move)
		pic.mark(side, x+svgCell/2, y+svgCell/2, 13, thickness, 1)
	}
}

func (pic *picture) mark(side game.Side, x, y, radius, thickness int, opacity float64) {
	shape := fmt.Sprintf(`circle cx="%d" cy="%d" r="%d"`, x, y, radius+1)
	if side == game.X {
		shape = fmt.Sprintf(`path d="M%d %dl%d %[3]dm0 -%[3]dl-%[3]d %[3]d"`, x-radius, y-radius, 2*radius)
	}
	pic.addf(`<%s fill="none" stroke="%s" stroke-width="%d" stroke-linecap="round" opacity="%g"/>`, shape, sideColors[side&1], thickness, opacity)
}

func (pic *picture) moveValue(m solver.MoveValue) {
	x, y := cellCorner(m.Move)
	proved, estimate := ProvedLetters(m.Bounds), estimateWords(m.Value)
	if fill, ok := map[solver.Result]string{solver.Win: "#bfe8c6", solver.Draw: "#dfe2e8", solver.Loss: "#f6c9c9"}[m.Result()]; ok {
		pic.addf(`<rect x="%d" y="%d" width="%d" height="%[3]d" rx="4" fill="%s"/>`, x+3, y+3, svgCell-6, fill)
	}
	x, y = x+svgCell/2, y+svgCell/2+5
	switch {
	case estimate == "":
		pic.text(x, y, 14, inkColor, "bold", proved)
	case proved == "":
		pic.text(x, y, 13, faintColor, "normal", estimate)
	default:
		pic.text(x, y-8, 13, inkColor, "bold", proved)
		pic.text(x, y+8, 13, faintColor, "normal", estimate)
	}
}
