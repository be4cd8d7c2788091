package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/report"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestFile(t *testing.T) {
	findChromium(t)
	example, hostile := reviewed(t, exampleText(t), quick), reviewed(t, "5-3 3-8", quick)
	hostile.Tags = []notation.Tag{{Name: "X", Value: "<script>"}, {Name: "O", Value: markup}, {Name: "Event", Value: markup}}
	hostile.Comments = []string{strings.Repeat(markup, 30)}
	broken := &report.Game{Item: notation.Item{Err: errors.New("ply 2: " + markup)}}
	b := newTab(t, writePage(t, example, hostile, broken, reviewed(t, "start", quick), reviewed(t, "C/NE NE/S", quick)))

	for _, part := range []struct {
		name string
		test func(tab, *report.Game)
	}{
		{"summary", testSummary}, {"steps", testSteps}, {"values", testValues}, {"better line", testBetterLine},
		{"retry", testRetry}, {"other games", testOtherGames}, {"screens", testScreens},
	} {
		if !t.Run(part.name, func(t *testing.T) { part.test(tab{t, b.ctx}, example) }) {
			break
		}
	}
}

// wantAt checks that the list and the graph agree on the place in the game.
func (b tab) wantAt(ply int) {
	b.t.Helper()
	b.wantText(`#moves [aria-current="true"] .ply`, fmt.Sprint("Ply ", ply))
	b.wantCount(fmt.Sprintf(`.graph .cursor[data-ply="%d"]`, ply), 1)
}

func (b tab) goTo(ply int) {
	b.t.Helper()
	b.click(fmt.Sprintf("#moves .turn:nth-child(%d) button", ply))
	b.wantMarks(ply)
}

func testSummary(b tab, _ *report.Game) {
	b.wantText("#summary .player", "Crosses")
	b.wantText("#summary .player .stats", "1–0–0")
	for _, title := range []string{markup, "Game 3", "Position 4", "Game 5"} {
		b.wantText("#summary .games", title)
	}
	b.wantLabels()
	b.click("#summary .games button")
	b.wantText("h1", "Crosses vs Noughts")
}

func testSteps(b tab, g *report.Game) {
	marked := 1 + slices.IndexFunc(g.Review.Plies, func(p annotate.Ply) bool { return p.Mark != annotate.NoMark })
	for _, step := range []struct {
		key string
		ply int
	}{
		{kb.ArrowLeft, 0}, {kb.ArrowRight, 1}, {kb.End, examplePlies}, {kb.ArrowRight, examplePlies}, {kb.ArrowLeft, examplePlies - 1},
		{"p", blunderPly}, {kb.Home, 0}, {"n", marked},
	} {
		b.press(step.key)
		b.wantMarks(step.ply)
	}
	for _, step := range []struct {
		selector string
		ply      int
	}{{"#first", 0}, {"#forward", 1}, {`[data-cell="9"]`, 2}, {"#last", examplePlies}, {"#back", examplePlies - 1}, {"#notes button", blunderPly}} {
		b.click(step.selector)
		b.wantMarks(step.ply)
	}
	b.click(".graph")
	if ply := b.count(".board .stone"); ply < examplePlies/2-2 || ply > examplePlies/2+2 {
		b.t.Errorf("the middle of the graph leads to ply %d", ply)
	}
}

func testValues(b tab, g *report.Game) {
	b.press(kb.Home)
	shown := ask[[][]string](b, `Array.from({length: %s}, () => {
		const cells = [...document.querySelectorAll(".board .choice")].map((cell) => [cell.dataset.square, cell.classList[1], cell.textContent].join(" "));
		document.getElementById("forward").click();
		return cells;
	})`, examplePlies+1)
	for ply, p := range annotate.Positions(g.Start, g.Moves()) {
		var want []string
		for _, move := range g.Review.Finding(ply).Moves {
			want = append(want, fmt.Sprint(view.Square(move.Move), " ", move.Result(), " ", view.NewChoice(p, move).Label))
		}
		if !slices.Equal(shown[ply], want) {
			b.t.Fatalf("ply %d: the board shows %q, want %q", ply, shown[ply], want)
		}
	}
	b.wantCount(".board .big-line", 1)
	b.until(`["proved", "estimated"].every((kind) => document.querySelector(".graph .curve." + kind).getTotalLength() > 0)`)

	b.goTo(blunderPly)
	b.wantText("#values h2", "X wins in 13 plies")
	b.wantCount(`[aria-label="1-2, empty, win in 13, proved"], [aria-label="1-2, empty, win in 13, proved, best move"]`, 1)
	why, _ := g.Reason(blunderPly - 1)
	b.wantText("#verdict .reason", why.Text)
	b.wantCount(".board .falls", len(why.Played.Falls))
	b.wantCount(".board .threat", len(why.Played.BigLines))
	b.wantCount(".board .arrow", why.Played.SentTo.Count())
	b.wantLabels()
}

func testBetterLine(b tab, g *report.Game) {
	best := g.Review.Plies[blunderPly-1].Best
	end := annotate.Positions(g.Start, slices.Concat(g.Moves()[:blunderPly-1], best.Line))[blunderPly-1+len(best.Line)]
	if end.Status() != game.Drawn {
		b.t.Fatalf("the better line %v does not end in a draw", best.Line)
	}
	for _, leave := range []string{kb.Escape, "b", strings.Repeat(kb.ArrowLeft, len(best.Line))} {
		b.press("b")
		b.wantCount("#verdict .line .move", len(best.Line))
		b.press(kb.End)
		b.wantMarks(end.Ply())
		b.wantCount(".board .owner", end.Decided().Count())
		b.wantAt(blunderPly)
		b.press(leave)
		b.wantText("#verdict h2", "O plays "+blunder)
		b.wantMarks(blunderPly)
	}
	b.click("#refutation")
	b.press(kb.End)
	b.wantMarks(blunderPly + 13)
	b.click("#leave")
	b.play("1-1")
	b.wantText("#verdict h2", "After 1-1: a draw")
	b.click("#leave")
}

func testRetry(b tab, _ *report.Game) {
	b.click("#retry-move")
	b.wantMarks(blunderPly - 1)
	b.until(`!document.querySelector(".board .choice, .board .best, #moves .value") && document.getElementById("values").hidden`)
	b.play(blunder)
	b.wantText("#verdict", "it turns a draw into a loss")
	b.click("#again")
	b.play(saving)
	b.wantText("#verdict h2", "Well found")
	b.click("#next-retry")
	b.wantText("#verdict", "first try in 0 of 1")
	b.click("#quit-retry")
	b.waitFor(".board .choice")
}

func testOtherGames(b tab, _ *report.Game) {
	b.goTo(20)
	b.press("]")
	for _, selector := range []string{"h1", "#games", "#facts", "#players", "#verdict"} {
		b.wantText(selector, markup)
	}
	b.wantFit()
	b.press("]")
	b.wantText("#error", "ply 2: "+markup)
	b.press("]")
	b.wantCount(".board .choice", view.Squares)
	b.press("]", kb.End, "]")
	b.wantMarks(2)
	b.wantText("#moves", "NE/S")
	if b.count("img, [src], [href]") != 0 || ask[string](b, `document.title`) != "5. Game 5" {
		b.t.Errorf("a user's text became markup, or the page links to another file")
	}
	b.press("[[[[")
	b.wantAt(20)
	b.until(`location.hash === "#game=1&ply=20"`)
}

func testScreens(b tab, _ *report.Game) {
	const dark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128 === %s`
	b.wantFit()
	b.until(dark, false)
	b.click("#theme")
	b.reload()
	b.until(dark, true)
	b.wantAt(20)

	b.showOn(phone)
	b.do(chromedp.EmulateViewport(phone.width, phone.height, chromedp.EmulateTouch))
	x, y := b.centre(".graph")
	before := ask[float64](b, `document.querySelector(".panels").scrollTop`)
	for i, kind := range []input.DispatchTouchEventType{"touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"} {
		touch := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
		if kind != "touchEnd" {
			touch.TouchPoints = append(touch.TouchPoints, &input.TouchPoint{X: x + 100, Y: y - float64(30*i)})
		}
		b.check(chromedp.Call(b.ctx, input.DispatchTouchEvent, touch))
	}
	b.until(`document.querySelector(".panels").scrollTop > %s`, before)
	b.wantAt(20)
}
