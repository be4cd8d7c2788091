package report

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var (
	screenshots     = flag.String("screenshots", "", "write pictures of the example game's page to this `directory`")
	screenshotNodes = flag.Uint64("screenshot-nodes", 2_000_000, "search so many `nodes` for each position of the pictures")
)

// TestScreenshots makes the README's picture, and others to judge the page by.
func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("needs -screenshots")
	}
	g := reviewWithin(t, exampleText(t), annotate.Budget{Position: solver.Limits{Nodes: *screenshotNodes}})
	b := openPage(t, g)
	decided := fmt.Sprintf("#ply=%d", g.Review.Decided)

	b.load(t, view{1120, 900, "light"}, decided).save("review")
	b.press("b")
	b.save("line")
	b.load(t, view{1366, 768, "dark"}, "#ply=28").save("dark")
	b.load(t, phone, decided).save("phone")
}

func (b browser) save(name string) {
	b.t.Helper()
	data, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err != nil {
		b.t.Fatal(err)
	}
	err = atomicfile.Write(filepath.Join(*screenshots, name+".png"), func(w io.Writer) error {
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return err
		}
		return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(w, paletted(picture))
	})
	if err != nil {
		b.t.Fatal(err)
	}
}

// paletted keeps a picture's commonest colours, which makes its file much smaller.
func paletted(picture image.Image) *image.Paletted {
	bounds, counts := picture.Bounds(), map[color.Color]int{}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			counts[picture.At(x, y)]++
		}
	}
	palette := slices.SortedFunc(maps.Keys(counts), func(a, b color.Color) int { return cmp.Compare(counts[b], counts[a]) })
	small := image.NewPaletted(bounds, palette[:min(len(palette), 256)])
	draw.Draw(small, bounds, picture, bounds.Min, draw.Src)
	return small
}
