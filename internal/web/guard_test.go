package web

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestListensOnLoopbackOnly(t *testing.T) {
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.String() != "127.0.0.1" {
		t.Errorf("it listens on %v", address)
	}
	if _, err := Listen(address.Port); err == nil || !strings.Contains(err.Error(), "cannot listen on port") {
		t.Errorf("a port that is taken gives %v", err)
	}
}

// Every request goes to the test's own server: only its headers name other sites.
func TestOtherSitesAreRefused(t *testing.T) {
	s := start(t, Options{})
	own := strings.TrimSuffix(s.address, "/")
	for _, c := range []struct {
		method, path, host, origin, site string
		allowed                          bool
	}{
		{"POST", "/api/ping", "", "", "", true},
		{"POST", "/api/ping", "", own, "same-origin", true},
		{"POST", "/api/ping", "localhost:9000", "http://localhost:9000", "same-origin", true},
		{"GET", "/", "", "", "cross-site", true},
		{"GET", "/", "other.example", "", "", false},
		{"POST", "/api/ping", "other.example:8181", "http://other.example:8181", "same-origin", false},
		{"POST", "/api/ping", "localhost.other.example", "", "", false},
		{"POST", "/api/ping", "", "https://other.example", "", false},
		{"POST", "/api/ping", "", "http://127.0.0.1:1", "", false},
		{"POST", "/api/ping", "", "null", "", false},
		{"POST", "/api/ping", "", "", "same-site", false},
		{"OPTIONS", "/api/ping", "", "https://other.example", "", false},
		{"GET", "/", "", "https://other.example", "", false},
		{"GET", "/scripts/serve/main.js", "", "", "cross-site", false},
	} {
		request := s.request(t.Context(), "ping", "{}")
		request.Method, request.URL.Path, request.Host = c.method, c.path, c.host
		request.Header.Set("Origin", c.origin)
		request.Header.Set("Sec-Fetch-Site", c.site)
		if status, _ := s.do(request); status != map[bool]int{true: http.StatusOK, false: http.StatusForbidden}[c.allowed] {
			t.Errorf("%+v: status %d", c, status)
		}
	}
}

func TestRequestsAreBounded(t *testing.T) {
	s := start(t, Options{})
	large := strings.Repeat(" ", maxRequestBytes+1)
	for _, path := range []string{"read", "save"} {
		for _, declared := range []bool{true, false} {
			request := s.request(t.Context(), path, large)
			if request.Header.Set("Expect", "100-continue"); !declared {
				request.ContentLength, request.Body = -1, io.NopCloser(strings.NewReader(large))
			}
			if status, text := s.do(request); status != http.StatusRequestEntityTooLarge || !strings.Contains(text, "4 MiB") {
				t.Errorf("%s, length declared %t: %d %s", path, declared, status, text)
			}
		}
	}
	s.wantRefusal("read", strings.Repeat("start\n", maxItems+1), http.StatusBadRequest, "at most 1000")
}

// endless is a solver whose evaluations last until they are cancelled, and then take a moment to end.
type endless struct {
	Searcher
	began   chan struct{}
	running atomic.Int32
}

func (e *endless) Evaluate(ctx context.Context, p game.Position, _ solver.Request) solver.Analysis {
	e.running.Add(1)
	defer e.running.Add(-1)
	e.began <- struct{}{}
	<-ctx.Done()
	time.Sleep(20 * time.Millisecond)
	return solver.Analysis{Position: p}
}

// beginSearch returns once the search runs, with a function that closes its tab.
func (e *endless) beginSearch(s running) context.CancelFunc {
	ctx, cancel := context.WithCancel(s.t.Context())
	request := s.request(ctx, "analyse", place{Start: "start"})
	go func() {
		if response, err := http.DefaultClient.Do(request); err == nil {
			response.Body.Close()
		}
	}()
	<-e.began
	return cancel
}

func TestSearchesInFlight(t *testing.T) {
	e := &endless{began: make(chan struct{})}
	s := start(t, Options{Solver: e})
	var closeTab context.CancelFunc
	for range maxSearches {
		closeTab = e.beginSearch(s)
	}
	s.wantRefusal("analyse", place{Start: "start"}, http.StatusTooManyRequests, "4 searches are running")
	ask[struct{}](s, "ping", "{}")

	closeTab()
	for e.running.Load() == maxSearches {
		time.Sleep(time.Millisecond)
	}
	defer e.beginSearch(s)()

	if s.stop(); e.running.Load() != 0 {
		t.Errorf("%d searches outlive the server", e.running.Load())
	}
}

// unlimited searches until it is cancelled, and says when the search has become worth storing.
type unlimited struct {
	*solver.Solver
	costly context.CancelFunc
}

func (u unlimited) Evaluate(ctx context.Context, p game.Position, r solver.Request) solver.Analysis {
	return u.Solver.Evaluate(ctx, p, solver.Request{Goal: r.Goal, Progress: func(solver.Analysis) { u.costly() }})
}

func TestStoppingStoresWhatIsKnown(t *testing.T) {
	store := solvertest.NewStore(t)
	costly, tell := context.WithCancel(t.Context())
	s := start(t, Options{Solver: unlimited{solvertest.New(t, solver.Options{Threads: 1, Store: store}), tell}})
	request := s.request(t.Context(), "analyse", place{Start: positionRecord(game.Start(game.Standard)).Start})
	go func() {
		if response, err := http.DefaultClient.Do(request); err == nil {
			response.Body.Close()
		}
	}()
	<-costly.Done()
	s.stop()
	if _, kept := store.Estimate(game.Start(game.Standard), 0); !kept {
		t.Error("the search that was running left nothing in the store")
	}
}
