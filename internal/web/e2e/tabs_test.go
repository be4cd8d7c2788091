package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestReview(t *testing.T) {
	b := newTab(t, serve(t, 0, quick, "").address+"#review")
	ask[any](b, `new MutationObserver(() => (window.progressed ||= Boolean(document.querySelector("progress"))))
		.observe(document.body, {subtree: true, childList: true}) ?? true`)
	b.paste(exampleText(t))
	b.click("#notes button")
	b.until(`window.progressed`)
	b.wantAt(blunderPly)
	b.wantText("#verdict", "Blunder, proved")

	b.press(kb.ArrowLeft)
	b.play(saving)
	b.wantText("#verdict", "It leaves the game after ply 35")
	b.wantText("#values h2", "Draw with best play")
	b.wantSaved("3-1?? {[%review loss in 14. Blunder")
	b.wantSaved("(18... 3-4)")

	b.press(kb.ArrowUp)
	b.click("#retry-move")
	b.reload()
	b.wantText("#verdict h2", "Find a better move for O")
	b.wantCount(".board .choice", 0)
	b.play(saving)
	b.wantText("#verdict h2", "Well found")
	b.wantLabels()
	b.wantFit()
}

func TestTrain(t *testing.T) {
	// O wins by 2-2, and after X's only reply by 6-8.
	const puzzle = ".ooxo.xo./o.x....xx/o.o..o..o/xoxox..ox/x..x..x.o/xoxxx.o.o/xxxox.o../.x....o.x/o.xo..o.. o 2 standard"
	b := newTab(t, serve(t, 0, quick, "").address+"#train")
	b.wantText("#count", "0 of 100 solved")
	b.drop("mine.tsv", "position\tdifficulty\n"+puzzle+"\teasy\n")
	b.wantText("#count", "0 of 1 solved")
	b.wantText("#puzzle", "O wins in 3 plies")
	marks := b.count(".board .stone")

	b.play("2-4")
	b.waitFor("#puzzle.blunder .tag.proved")
	b.until(`document.querySelectorAll(".board .stone").length > %s`, marks+1)
	b.click("#again")
	b.wantMarks(marks)
	b.click("#hint")
	b.wantCount(`[aria-label="2-2, empty, hint"]`, 1)
	b.play("2-2")
	b.wantMarks(marks + 2)
	b.reload()
	b.wantMarks(marks + 2)
	b.wantText("#puzzle", "O wins in 1 ply")
	b.press("hh")
	b.click(`[aria-label*=", hint"]`)
	b.wantText("#puzzle h2", "Solved, with help")
	b.wantText("#count", "1 of 1 solved, 0 without help")
	b.wantLabels()
	b.wantFit()
}

func TestPlay(t *testing.T) {
	b := newTab(t, serve(t, 0, quick, "").address+"#play")
	b.click(`[aria-label="Your side"] [value=o]`)
	b.click(`.segments [value="1"]`)
	b.wantLabels()
	b.click("#start")
	b.click(`.cells [aria-disabled="false"]`)
	b.wantMarks(3)
	b.wantCount(".board .choice", 0)
	b.reload()
	b.wantMarks(3)
	b.click("#take-back")
	b.wantMarks(1)
	b.click(`.cells [aria-disabled="false"]`)
	b.wantMarks(3)
	b.wantFit()
	b.click("#resign")
	b.click("#to-review")
	b.wantText("#players", "uttt-analyze, strength 1")
	b.wantText("#facts", "3 plies · unfinished, recorded as 1-0")
}
