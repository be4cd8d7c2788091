package report

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

// browser is a headless Chromium that shows one page.
type browser struct {
	t   *testing.T
	ctx context.Context
	url string
}

func findChromium(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("Chromium is not installed")
	return ""
}

// openPage shows the games. Whatever reaches the console fails the test: an
// exception, or anything that the page's security policy had to block.
func openPage(t *testing.T, games ...*Game) browser {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findChromium(t)),
		chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-quic", true),
	)
	ctx, closeBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var listener sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		listener.Wait()
	})
	messages := chromedp.Console(ctx)
	listener.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			t.Errorf("in the console: %s", message)
		}
	})

	var page Page
	for _, g := range games {
		page.Add(g)
	}
	path := filepath.Join(t.TempDir(), "review.html")
	if err := atomicfile.Write(path, page.Write); err != nil {
		t.Fatal(err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return browser{t, ctx, address.String()}
}

// view is a screen to show the page on.
type view struct {
	width, height int64
	scheme        string
}

var (
	desktop = view{1120, 800, "light"}
	phone   = view{360, 740, "dark"}
)

// load returns the browser for a test or subtest, with the page freshly loaded.
func (b browser) load(t *testing.T, v view, fragment string) browser {
	t.Helper()
	b.t = t
	b.do(chromedp.Navigate("about:blank"), chromedp.EmulateViewport(v.width, v.height))
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: v.scheme}}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, media); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Navigate(b.url + fragment))
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func ask[T any](b browser, format string, args ...any) T {
	b.t.Helper()
	answer, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	if err != nil {
		b.t.Fatalf("%s: %v", fmt.Sprintf(format, args...), err)
	}
	return answer
}

func (b browser) press(keys string) { b.do(chromedp.KeyEvent(keys)) }

// click uses the mouse, so it misses an element that is covered or out of reach.
func (b browser) click(selector string) {
	b.t.Helper()
	at := ask[[2]float64](b, `{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`, selector)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

func (b browser) count(selector string) int {
	b.t.Helper()
	return ask[int](b, `document.querySelectorAll(%q).length`, selector)
}

func (b browser) wantText(selector, part string) {
	b.t.Helper()
	if text := ask[string](b, `document.querySelector(%q).textContent`, selector); !strings.Contains(text, part) {
		b.t.Errorf("%s reads %q, which lacks %q", selector, text, part)
	}
}

func (b browser) wantPly(after string, ply int) {
	b.t.Helper()
	if stones := b.count("#board .stone"); stones != ply {
		b.t.Errorf("after %s the board has %d marks, want %d", after, stones, ply)
	}
}
