package e2e

import (
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

// saved clicks a button that saves a file, and returns what the file would hold.
func (b tab) saved(selector string) string {
	b.t.Helper()
	ask[bool](b, `{
		window.file = undefined;
		URL.createObjectURL = (blob) => (window.file = blob, "");
		HTMLAnchorElement.prototype.click = () => {};
		true
	}`)
	b.click(selector)
	b.until(`window.file`)
	return strings.Join(strings.Fields(ask[string](b, `window.file.text()`)), " ")
}

func (b tab) wantSaved(part string) {
	b.t.Helper()
	if text := b.saved("#save"); !strings.Contains(text, part) {
		b.t.Errorf("the saved game lacks %q: %s", part, text)
	}
}

func TestExplore(t *testing.T) {
	b := newTab(t, serve(t, 0, quick, "").address)
	b.wantCount(".board .choice.unknown", 81)
	b.wantLabels()

	b.play("5-5", "5-1", "1-3")
	b.wantMarks(3)
	b.press(kb.ArrowLeft, "9")
	b.wantText("#moves .variation", "1-9")
	b.press(kb.ArrowUp)
	b.wantText("#values", "O to move in board 3")
	b.press(kb.ArrowDown)
	b.wantSaved("1. 5-5 5-1 2. 1-3 (2. 1-9) *")
	b.click("#promote")

	// By keyboard alone: the board's cell for Tab is its first legal one.
	ask[any](b, `document.querySelector(".cells [tabindex='0']").focus() ?? true`)
	b.press(kb.ArrowRight, kb.ArrowDown, kb.Enter)
	b.wantText("#announcement", "Ply 4, O plays 9-5")
	b.reload()
	b.wantMarks(4)
	b.wantSaved("2. 1-9 (2. 1-3) 2... 9-5 *")
	b.click("#copy")
	b.wantText("#notice", "/....o.... x 5 standard")

	b.waitFor("#deeper")
	b.click(".lines .step:nth-child(2)")
	b.wantMarks(6)
	b.click(`.cells [aria-disabled="false"]`)
	b.wantMarks(7)
	b.press(kb.Escape, kb.Home, kb.ArrowRight)
	b.wantText("#announcement", "Ply 1, X plays 5-5")
	b.click("#delete")
	b.wantCount("#moves .move", 0)
	b.click("#undo")
	b.wantMarks(1)
	b.wantFit()
}

func TestOpeningAndSettingUp(t *testing.T) {
	b := newTab(t, serve(t, 0, quick, "5-5 5-1 1-5 5-2 2-5 5-3 3-5 5-4").address)
	b.wantMarks(8)
	b.press("v")
	b.choose("#rules", "standard")
	b.wantText("#notice", "ply 8: 5-4")
	b.wantText("#values", "O to move in any open board")

	b.paste("5-5 1-1")
	b.wantText("#problem", "Ply 2: 1-1")
	b.until(`document.getElementById("pasted").value === "5-5 1-1"`)
	b.press(kb.Escape)
	b.paste(`[X "` + markup + `"] {` + markup + `} C/NE NE/S`)
	b.wantText("h1", markup)
	b.wantText("#moves", "NE/S")
	b.wantCount("img[src=x]", 0)

	b.drop("game.pgn", exampleText(t))
	b.wantMarks(examplePlies)
	b.goTo(blunderPly)
	b.press("v")
	b.wantCount(".board .choice.win", 2)
	b.wantCount(".board .choice.draw", 3)

	b.click("#set-up")
	b.click("#clear")
	b.play("1-1", "1-2", "1-3")
	b.waitFor(".board .owner.x")
	b.choose("#forced", "1")
	b.wantText("#check", "The forced board 1 is won")
	b.reload()
	b.wantMarks(3)
	b.wantLabels()
	b.choose("#forced", "2")
	b.click("#analyse")
	b.wantCount(".board .choice", 9)
}

func TestSearchesEndWithTheirPage(t *testing.T) {
	s := serve(t, 0, solver.Limits{Time: time.Hour}, "")
	b := newTab(t, s.address)
	wantRunning := func(count int32) {
		t.Helper()
		// Twice, since a search that goes on has a gap between its rounds.
		if !eventually(func() bool {
			first := s.solver.running.Load()
			time.Sleep(50 * time.Millisecond)
			return first == count && s.solver.running.Load() == count
		}) {
			t.Fatalf("%d searches are running, want %d", s.solver.running.Load(), count)
		}
	}
	b.play("5-5", "5-1", "1-1", "1-2", "2-2", "2-3")
	b.wantCount(".board .choice", 9)
	wantRunning(1)

	s.stop()
	b.waitFor("#lost")
	address, _ := url.Parse(s.address)
	port, _ := strconv.Atoi(address.Port())
	s = serve(t, port, solver.Limits{Time: time.Hour}, "")
	b.until(`document.getElementById("lost").hidden`)
	b.wantMarks(6)
	wantRunning(1)

	b.check(nil, chromedp.Cancel(b.ctx))
	wantRunning(0)
}
