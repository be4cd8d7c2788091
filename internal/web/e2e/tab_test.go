package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is for a loaded machine: a wait ends as soon as the page is ready.
const patience = 45 * time.Second

// tab is a page in Chromium.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func (b tab) check(_ any, err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.check(nil, chromedp.Do(b.ctx, steps...))
}

// script puts arguments into JavaScript, each at a %s.
func script(format string, args ...any) string {
	literals := make([]any, len(args))
	for i, arg := range args {
		literals[i], _ = json.Marshal(arg)
	}
	return fmt.Sprintf(format, literals...)
}

func ask[T any](b tab, format string, args ...any) T {
	b.t.Helper()
	answer, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", script(format, args...), err)
	}
	return answer
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func (b tab) until(format string, args ...any) {
	b.t.Helper()
	if !eventually(func() bool { return ask[bool](b, "Boolean("+format+")", args...) }) {
		b.t.Fatalf("never true: %s\nThe page reads: %s", script(format, args...), ask[string](b, `document.body.innerText`))
	}
}

func (b tab) waitFor(selector string) {
	b.t.Helper()
	b.until(`document.querySelector(%s)?.checkVisibility()`, selector)
}

func (b tab) wantText(selector, part string) {
	b.t.Helper()
	b.until(`document.querySelector(%s)?.textContent.includes(%s)`, selector, part)
}

func (b tab) wantCount(selector string, count int) {
	b.t.Helper()
	b.until(`document.querySelectorAll(%s).length === %s`, selector, count)
}

func (b tab) wantMarks(count int) {
	b.t.Helper()
	b.wantCount(".board .stone", count)
}

func (b tab) count(selector string) int {
	b.t.Helper()
	return ask[int](b, `document.querySelectorAll(%s).length`, selector)
}

func (b tab) press(keys ...string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

func (b tab) centre(selector string) (x, y float64) {
	b.t.Helper()
	b.waitFor(selector + ":not(:disabled)")
	at := ask[[2]float64](b, `{
		const element = document.querySelector(%s);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`, selector)
	return at[0], at[1]
}

// click uses the mouse, so it misses an element that is covered or out of reach.
func (b tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.centre(selector)))
}

// play clicks cells, each once it can be played: "5-3" is board 5, cell 3.
func (b tab) play(moves ...string) {
	b.t.Helper()
	for _, move := range moves {
		b.click(fmt.Sprintf(`[data-cell="%d"][aria-disabled="false"]`, 9*(move[0]-'1')+move[2]-'1'))
	}
}

func (b tab) choose(selector, value string) {
	b.t.Helper()
	ask[bool](b, `Object.assign(document.querySelector(%s), {value: %s}).dispatchEvent(new Event("change"))`, selector, value)
}

func (b tab) paste(text string) {
	b.t.Helper()
	ask[bool](b, `{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %s);
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}))
	}`, text)
}

func (b tab) drop(name, text string) {
	b.t.Helper()
	ask[bool](b, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%s], %s));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}))
	}`, text, name)
}

func (b tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.waitFor("main > *")
}

// wantFit checks every screen: the board and its buttons stay whole in sight while the lists are used.
func (b tab) wantFit() {
	b.t.Helper()
	for _, s := range []screen{phone, landscape, laptop, desktop} {
		b.showOn(s)
		b.centre("#moves")
		b.until(`innerWidth === %s && [...document.querySelectorAll(".board, .steps, #theme")].every((element) => {
			const {left, top, right, bottom} = element.getBoundingClientRect();
			return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
		}) && document.querySelector(".board").clientWidth >= 320 &&
			[...document.querySelectorAll(".card")].every((card) => card.scrollWidth <= card.clientWidth && card.scrollHeight <= card.clientHeight)`, s.width)
	}
}

// wantLabels checks that a screen reader has a name for every control.
func (b tab) wantLabels() {
	b.t.Helper()
	if nameless := ask[[]string](b, `[...document.querySelectorAll("button, a, select, textarea, progress, [role=gridcell], [role=img]")]
		.filter((control) => !control.ariaLabel && !control.labels?.length && !(control.matches("button, a") && /\w/.test(control.textContent)))
		.map((control) => control.outerHTML)`); len(nameless) > 0 {
		b.t.Errorf("these have no name: %q", nameless)
	}
}
