package grow

import (
	"context"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

// savePeriod is about the most work that a killed run loses.
const savePeriod = time.Minute

// growth is one run of a job.
type growth struct {
	Job
	*tree
	sizeAtStart    int
	spent          uint64
	started, saved time.Time
}

func (g *growth) grow(ctx context.Context) (Outcome, error) {
	// Choosing leaves takes a walk over the whole tree, so each walk chooses a share of its size.
	const growthPerWalk = 32
	exhausted := false
	for len(g.nodes) < g.Positions && ctx.Err() == nil && !exhausted {
		leaves := g.frontier(min(max(len(g.nodes)/growthPerWalk, g.Threads), g.Positions-len(g.nodes)))
		exhausted = len(leaves) == 0
		for some := range slices.Chunk(leaves, growthPerWalk*g.Threads) {
			g.take(ctx, some)
			if time.Since(g.saved) < savePeriod {
				continue
			}
			if err := g.save(); err != nil {
				return Outcome{}, err
			}
		}
	}
	return Outcome{
		Path: g.Path, Root: g.root, Positions: len(g.nodes), Added: len(g.nodes) - g.sizeAtStart, Nodes: g.spent,
		Time: time.Since(g.started), Stopped: len(g.nodes) < g.Positions && !exhausted, Exhausted: exhausted,
	}, g.save()
}

func (g *growth) save() error {
	g.saved = time.Now()
	return atomicfile.Write(g.Path, g.write)
}

// take searches the leaves, and adds those whose search was not cut short.
func (g *growth) take(ctx context.Context, leaves []leaf) {
	entries := make([]*book.Entry, len(leaves))
	var searches errgroup.Group
	searches.SetLimit(g.Threads)
	for i, l := range leaves {
		if ctx.Err() != nil {
			break
		}
		searches.Go(func() error {
			if a := (*engine.Engine)(g.Solver).Survey(ctx, l.position, g.nodesFor(l)); ctx.Err() == nil {
				entries[i] = entryOf(&a)
			}
			return nil
		})
		g.report(len(g.nodes) + i)
	}
	_ = searches.Wait()
	for i, entry := range entries {
		if entry != nil {
			g.add(leaves[i].position, *entry)
			g.spent += entry.OwnNodes
		}
	}
}

// report goes by the work, which grows as the root of the size: see nodesFor.
func (g *growth) report(size int) {
	if g.Progress == nil {
		return
	}
	work := func(size int) float64 { return math.Sqrt(float64(size)) - math.Sqrt(float64(g.sizeAtStart)) }
	g.Progress(render.Progress{Done: size, Noun: "positions", Fraction: work(size) / work(g.Positions), Elapsed: time.Since(g.started)})
}

// nodesFor searches deeper near the root and on the main lines. On average that doubles the least.
func (g *growth) nodesFor(l leaf) uint64 {
	const mostShares, mostNodes = 64, 1 << 60
	shares := math.Sqrt(float64(g.Positions) / float64(l.rank+1))
	return uint64(min(float64(g.Nodes)*min(max(shares, 1), mostShares), mostNodes))
}

func entryOf(a *engine.Analysis) *book.Entry {
	entry := &book.Entry{Depth: a.Depth, OwnNodes: a.Nodes}
	for _, group := range book.DistinctMoves(a.Position) {
		i := slices.IndexFunc(a.Moves, func(m engine.MoveValue) bool { return m.Move == group[0] })
		entry.Values = append(entry.Values, book.ValueOf(a.Moves[i].Expected))
	}
	return entry
}
