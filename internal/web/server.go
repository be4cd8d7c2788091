// Package web serves the analysis board to a browser on this machine. The page
// keeps what the user makes, and the server keeps nothing between requests but
// what its solver learns. The rules are all on this side.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/play"
	"github.com/uttt-analyze/uttt-analyze/internal/web/static"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// DefaultPort is the same on every run, because a browser keeps the user's work by address.
const DefaultPort = 8181

// Searcher is what the server needs of a solver.
type Searcher interface {
	annotate.Evaluator
	play.Searcher
	Solve(ctx context.Context, p game.Position, r solver.Request) solver.Analysis
}

// Options configures a Server.
type Options struct {
	Solver Searcher
	// Weak plays the lower strengths, as in play.Opponent.
	Weak play.Searcher
	// Limits, if set, bounds the search of each position, and GameTime each review.
	Limits   solver.Limits
	GameTime time.Duration
	// Rules are those of a new board.
	Rules game.Rules
	// Library holds the books of the opening explorer.
	Library book.Library
	// Opening is what the page shows first, and may be nil.
	Opening *Reading
}

// Server answers the page.
type Server struct {
	options Options
	// run tells a page whether it has seen this run's Opening.
	run   string
	slots slots
}

// New returns a server.
func New(options Options) *Server {
	return &Server{options: options, run: rand.Text(), slots: newSlots()}
}

// Listen opens a port of 127.0.0.1, or any free one for 0.
func Listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp4", fmt.Sprintf("127.0.0.1:%d", port))
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on port %d: %w", port, failed.Err)
	}
	return listener, err
}

// Address returns the page's address on a listener.
func Address(listener net.Listener) string { return "http://" + listener.Addr().String() + "/" }

// Serve answers requests until ctx ends. It returns once every search has stopped,
// and so has given the store what it knows.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	ctx, cancel := context.WithCancel(ctx)
	server := &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	err := server.Serve(listener)
	cancel()
	s.slots.close()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(static.Files))
	for name, handler := range map[string]http.HandlerFunc{
		"session":  answering(s.session),
		"ping":     answering(ping),
		"read":     read,
		"new":      answering(newGame),
		"setup":    answering(setUp),
		"rules":    answering(changeRules),
		"step":     answering(step),
		"position": answering(positionAt),
		"save":     answering(gameFile),
		"analyse":  streaming(s.analyse),
		"book":     answering(s.bookMoves),
		"review":   streaming(s.review),
		"puzzles":  answering(shippedPuzzles),
		"solve":    answering(s.solve),
		"attempt":  answering(s.attempt),
		"reply":    answering(s.reply),
	} {
		mux.Handle("POST /api/"+name, handler)
	}
	return guarded(mux)
}
