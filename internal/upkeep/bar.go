package upkeep

import (
	"sync"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// A bar follows an audit by the nodes behind its entries, as the costly ones come last.
type bar struct {
	start time.Time
	limit time.Duration
	whole float64

	mu      sync.Mutex
	settled int
	work    float64
}

// weight allows for the entries that claim to have cost nothing.
func weight(c candidate) float64 { return float64(c.nodes) + float64(leastTurn/turnPerNode) }

func newBar(open []candidate, limit time.Duration) *bar {
	b := &bar{start: time.Now(), limit: limit}
	for _, c := range open {
		b.whole += weight(c)
	}
	return b
}

func (b *bar) advance(c candidate) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.settled, b.work = b.settled+1, b.work+weight(c)
}

func (b *bar) text() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	elapsed := time.Since(b.start)
	fraction := b.work / b.whole
	if b.limit < noLimit {
		fraction = max(fraction, float64(elapsed)/float64(b.limit))
	}
	return render.Progress{Done: b.settled, Noun: "proved again", Fraction: fraction, Elapsed: elapsed}.String()
}
