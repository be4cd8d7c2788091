package e2e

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

	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var screenshots = flag.String("screenshots", "", "write the pictures of the documentation to this `directory`")

func TestScreenshots(t *testing.T) {
	if *screenshots == "" {
		t.Skip("needs -screenshots")
	}
	limits := solver.Limits{Nodes: 400_000}
	b := newTab(t, writePage(t, reviewed(t, exampleText(t), limits))+fmt.Sprint("#ply=", blunderPly))
	b.showOn(screen{1400, 754, "light"})
	b.save("review")

	b = newTab(t, serve(t, 0, limits, exampleText(t)).address)
	b.showOn(screen{1400, 754, "dark"})
	b.waitFor("#players")
	b.goTo(blunderPly - 2)
	b.save("serve")
}

func (b tab) save(name string) {
	b.t.Helper()
	b.do(chromedp.MouseEvent("mouseMoved", 0, 0))
	b.until(`document.getAnimations().length === 0`)
	data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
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
