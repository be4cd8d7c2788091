package report

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const markup = `</script><!--<script>document.title="ran"</script><img src=x onerror="document.title='ran'">`

func TestPage(t *testing.T) {
	example := exampleGame(t)
	hostile := reviewed(t, "5-3 3-8")
	hostile.Tags = []notation.Tag{{Name: "X", Value: "<script>"}, {Name: "O", Value: markup}, {Name: "Event", Value: markup}}
	hostile.Comments = []string{markup}
	broken := &Game{Item: notation.Item{Err: errors.New("ply 2: " + markup)}}
	b := openPage(t, example, hostile, broken, reviewed(t, "start"))

	t.Run("keys", func(t *testing.T) { testKeys(b.load(t, desktop, ""), example) })
	t.Run("clicks", func(t *testing.T) { testClicks(b.load(t, desktop, ""), example) })
	t.Run("values", func(t *testing.T) { testValues(b.load(t, desktop, ""), example) })
	t.Run("other games", func(t *testing.T) { testOtherGames(b.load(t, desktop, "")) })
	t.Run("phone", func(t *testing.T) {
		for _, fragment := range []string{"#game=2", "#ply=20"} {
			b := b.load(t, phone, fragment)
			if width := ask[int64](b, `document.documentElement.scrollWidth`); width > phone.width {
				t.Errorf("%s: the page is %d pixels wide", fragment, width)
			}
		}
		b := b.load(t, phone, "#ply=20")
		if bottom := ask[float64](b, `document.getElementById("verdict").getBoundingClientRect().bottom`); bottom > float64(phone.height) {
			t.Errorf("the board, buttons and verdict end at %v, below the screen", bottom)
		}
		b.wantPly("opening the address", 20)
	})
	t.Run("light and dark", func(t *testing.T) {
		const isDark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`
		for _, v := range []view{desktop, phone} {
			b := b.load(t, v, "")
			before := ask[bool](b, isDark)
			b.click("#theme")
			if after := ask[bool](b, isDark); before != (v.scheme == "dark") || after == before {
				t.Errorf("%s scheme: dark is %t, and %t after the switch", v.scheme, before, after)
			}
		}
	})
}

func firstMarked(t *testing.T, g *Game) int {
	ply := 1 + slices.IndexFunc(g.Review.Plies, func(p annotate.Ply) bool { return p.Mark != annotate.NoMark })
	if ply == 0 {
		t.Fatal("the game has no marked move")
	}
	return ply
}

func testKeys(b browser, g *Game) {
	marked, end := firstMarked(b.t, g), len(g.Plies)
	for i, step := range []struct {
		key string
		ply int
	}{
		{kb.ArrowLeft, 0}, {kb.ArrowRight, 1}, {kb.End, end}, {kb.ArrowRight, end}, {kb.ArrowLeft, end - 1},
		{kb.Home, 0}, {"n", marked}, {kb.ArrowRight, marked + 1}, {"p", marked}, {"b", marked - 1},
	} {
		b.press(step.key)
		b.wantPly(fmt.Sprint("key ", i+1), step.ply)
	}
	best := g.Review.Plies[marked-1].Best
	b.wantText("#verdict h2", best.Move.String())
	if ghosts := b.count("#board .ghost"); ghosts != len(shortened(best.Line)) {
		b.t.Errorf("the board shows %d moves of the line %v", ghosts, best.Line)
	}
}

func testClicks(b browser, g *Game) {
	end := len(g.Plies)
	for _, step := range []struct {
		selector string
		ply      int
	}{
		{"#next", 1},
		{fmt.Sprintf(`#board [data-square="%d"]`, square(g.Plies[1].Move)), 2},
		{"#last", end}, {"#previous", end - 1}, {"#first", 0},
		{"#next-mistake", firstMarked(b.t, g)},
		{"#turning-points button", g.Review.Decided},
		{"#moves button:nth-of-type(7)", 7},
	} {
		b.click(step.selector)
		b.wantPly(step.selector, step.ply)
	}
	b.wantText(`#moves [aria-current="true"]`, g.Plies[6].Move.String())
	b.click("#graph")
	if ply := b.count("#board .stone"); ply < end/2-2 || ply > end/2+2 {
		b.t.Errorf("the middle of the graph leads to ply %d of %d", ply, end)
	}
}

func testValues(b browser, g *Game) {
	for ply := range len(g.Plies) + 1 {
		var want []string
		for _, move := range g.Review.Finding(ply).Moves {
			want = append(want, fmt.Sprintf("%d choice %s %s", square(move.Move), move.Result(), valueLabel(move.Value)))
		}
		got := ask[[]string](b, `[...document.querySelectorAll("#board .choice")].map((cell) =>
			[cell.dataset.square, cell.classList, [...cell.querySelectorAll("text")].map((text) => text.textContent).join("")].join(" "))`)
		slices.Sort(want)
		if slices.Sort(got); !slices.Equal(got, want) {
			b.t.Fatalf("ply %d: the board shows %q, want %q", ply, got, want)
		}
		b.press(kb.ArrowRight)
	}
	for _, kind := range []string{"proved", "estimated"} {
		if ask[float64](b, `document.querySelector("#graph .curve.%s").getTotalLength()`, kind) == 0 {
			b.t.Errorf("the graph has no %s part", kind)
		}
	}
}

func testOtherGames(b browser) {
	b.press("]")
	b.wantText("h1", "<script> vs "+markup)
	b.wantText("#games", "2. <script> vs "+markup)
	for _, selector := range []string{"#facts", "#players", "#verdict"} {
		b.wantText(selector, markup)
	}
	b.press("]")
	b.wantText("#error", "ply 2: "+markup)
	b.press("]")
	if choices := b.count("#board .choice"); choices != 81 {
		b.t.Errorf("the empty board shows %d values", choices)
	}
	if title := ask[string](b, `document.title`); title != "Review of 4 games" || b.count("img, [src], [href]") != 0 {
		b.t.Errorf("a user's text became markup, or the page links to another file; the title is %q", title)
	}
}
