package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// running is a server on a port of its own.
type running struct {
	t       testing.TB
	address string
	// stop is Ctrl-C. It returns once Serve has.
	stop func()
}

func start(t testing.TB, options Options) running {
	t.Helper()
	if options.Solver == nil {
		options.Solver = solvertest.New(t, solver.Options{Threads: 1})
	}
	options.Weak = solvertest.New(t, solver.Options{Threads: 1})
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := New(options).Serve(ctx, listener); err != nil {
			t.Error(err)
		}
	})
	stop := func() {
		cancel()
		serving.Wait()
	}
	t.Cleanup(stop)
	return running{t, Address(listener), stop}
}

// request sends a string as it is, and anything else as JSON.
func (s running) request(ctx context.Context, path string, body any) *http.Request {
	s.t.Helper()
	data, err := json.Marshal(body)
	if text, ok := body.(string); ok {
		data = []byte(text)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.address+"api/"+path, bytes.NewReader(data))
	if err != nil {
		s.t.Fatal(err)
	}
	return request
}

func (s running) do(request *http.Request) (status int, body string) {
	s.t.Helper()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, string(data)
}

func (s running) wantRefusal(path string, body any, status int, part string) {
	s.t.Helper()
	if got, text := s.do(s.request(s.t.Context(), path, body)); got != status || !strings.Contains(text, part) {
		s.t.Errorf("%s: got %d %q, want %d and %q", path, got, text, status, part)
	}
}

func askAll[T any](s running, path string, body any) []T {
	s.t.Helper()
	status, text := s.do(s.request(s.t.Context(), path, body))
	if status != http.StatusOK {
		s.t.Fatalf("%s: %d %s", path, status, text)
	}
	var answers []T
	for line := range strings.Lines(text) {
		var answer T
		if err := json.Unmarshal([]byte(line), &answer); err != nil {
			s.t.Fatalf("%s: %v in %s", path, err, line)
		}
		answers = append(answers, answer)
	}
	return answers
}

func ask[T any](s running, path string, body any) T {
	s.t.Helper()
	answers := askAll[T](s, path, body)
	return answers[len(answers)-1]
}
