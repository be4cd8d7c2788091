package e2e

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/report"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/internal/web"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// In the example game O's 3-1 turns a draw into a loss in 14 plies, where 3-4 would have held.
const (
	examplePlies, blunderPly = 47, 36
	blunder, saving          = "3-1", "3-4"
)

// markup is a user's text that must stay text.
const markup = `</script><!--<script>document.title='ran'</script><img src=x onerror='document.title=1'>`

var quick = solver.Limits{Nodes: 5000}

func exampleText(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../../../positions/examples/game.pgn")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// watched counts the evaluations in flight. It proves all of the example's end whatever
// the limits, so that the tests can expect true values there and still be quick.
type watched struct {
	*solver.Solver
	running atomic.Int32
}

func newWatched(t *testing.T) *watched {
	return &watched{Solver: solvertest.New(t, solver.Options{Threads: 1})}
}

func (w *watched) Evaluate(ctx context.Context, p game.Position, r solver.Request) solver.Analysis {
	w.running.Add(1)
	defer w.running.Add(-1)
	if p.Ply() >= blunderPly-1 {
		r.Goal, r.Limits = solver.GoalMoves, solver.Limits{}
	}
	return w.Solver.Evaluate(ctx, p, r)
}

type server struct {
	address string
	solver  *watched
	stop    func()
}

// serve starts a server under standard rules, which opens on a text unless that is empty.
func serve(t *testing.T, port int, limits solver.Limits, text string) server {
	t.Helper()
	s := server{solver: newWatched(t)}
	options := web.Options{Solver: s.solver, Weak: solvertest.New(t, solver.Options{Threads: 1}), Limits: limits, Rules: game.Standard}
	listener, err := web.Listen(port)
	if err == nil && text != "" {
		options.Opening, err = web.Read(new(input.Reader).Text(t.Context(), "", strings.NewReader(text)))
	}
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := web.New(options).Serve(ctx, listener); err != nil {
			t.Error(err)
		}
	})
	s.address, s.stop = web.Address(listener), func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(s.stop)
	return s
}

func reviewed(t *testing.T, text string, limits solver.Limits) *report.Game {
	t.Helper()
	item, err := notation.Parse(text, notation.Options{})
	if err != nil {
		t.Fatal(err)
	}
	job := annotate.NewJob(item.Game, annotate.Budget{Position: limits})
	return &report.Game{Item: item, Review: annotate.Run(t.Context(), newWatched(t), job)}
}

// writePage returns the address of the file that `annotate --html` would write.
func writePage(t *testing.T, games ...*report.Game) string {
	t.Helper()
	var page report.Page
	for _, g := range games {
		page.Add(g)
	}
	path := filepath.Join(t.TempDir(), "review.html")
	if err := atomicfile.Write(path, page.Write); err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}
