package e2e

import "testing"

func TestOpeningExplorer(t *testing.T) {
	b := newTab(t, serve(t, 0, quick, "").address)
	b.wantCount("#book li", 15)
	b.click("#book .book-move")
	b.wantMarks(1)
	b.until(`document.querySelectorAll("#book li").length < 15`)
	b.press("v")
	b.until(`document.querySelector("#book").hidden`)
}
