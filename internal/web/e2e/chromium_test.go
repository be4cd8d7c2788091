// Package e2e uses both pages in real browsers, as a person would.
package e2e

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

// chromium is one browser for all the tests, since starting it takes longer than most of them.
var chromium struct {
	once  sync.Once
	ctx   context.Context
	err   error
	close func()
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.close != nil {
		chromium.close()
	}
}

func findBrowser(t *testing.T, names ...string) string {
	if testing.Short() {
		t.Skip("a browser takes long")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

func findChromium(t *testing.T) string {
	return findBrowser(t, "chromium", "chromium-browser", "google-chrome")
}

func startChromium(path string) {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	chromium.ctx, chromium.err = ctx, chromedp.Do(ctx)
	chromium.close = func() {
		closeTab()
		closeBrowser()
	}
}

// screen is what a page is shown on.
type screen struct {
	width, height int64
	scheme        string
}

var (
	desktop   = screen{1366, 768, "light"}
	laptop    = screen{1100, 650, "dark"}
	phone     = screen{360, 700, "dark"}
	landscape = screen{740, 340, "light"}
)

// newTab opens an address with nothing kept from earlier visits. An exception fails
// the test, and so does anything that the page's security policy had to block.
func newTab(t *testing.T, address string) tab {
	t.Helper()
	path := findChromium(t)
	if chromium.once.Do(func() { startChromium(path) }); chromium.err != nil {
		t.Fatal(chromium.err)
	}
	ctx, closeTab := chromedp.NewContext(chromium.ctx)
	var listener sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		listener.Wait()
	})
	messages := chromedp.Console(ctx)
	listener.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			// A refusal or a lost server is logged too, and the tests look at what the page makes of those.
			if !strings.Contains(message.String(), "Failed to load resource") {
				t.Errorf("in the console: %s", message)
			}
		}
	})
	b := tab{t, ctx}
	if origin, served := strings.CutSuffix(strings.Split(address, "#")[0], "/"); served {
		b.check(chromedp.Call(ctx, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "local_storage"}))
	}
	b.check(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	b.showOn(desktop)
	b.do(chromedp.Navigate(address))
	b.waitFor("main > *")
	return b
}

func (b tab) showOn(s screen) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(s.width, s.height))
	b.check(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: s.scheme}},
	}))
}
