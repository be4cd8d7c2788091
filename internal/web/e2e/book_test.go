package e2e

import "testing"

func TestOpeningExplorer(t *testing.T) {
	b := newTab(t, serve(t, 0, quick, "").address)
	b.wantCount("#book li", 15)
	const topOfMoves = `document.querySelector("#moves").getBoundingClientRect().top`
	before := ask[float64](b, topOfMoves)
	b.click("#book .book-move")
	b.wantMarks(1)
	b.until(`document.querySelectorAll("#book li").length < 15`)
	if after := ask[float64](b, topOfMoves); after != before {
		t.Errorf("the list of moves has jumped from %v to %v", before, after)
	}
	b.press("v")
	b.until(`document.querySelector("#book").hidden`)
}
