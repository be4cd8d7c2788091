package protocol

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// asMock, as the first argument, turns the test binary into a mock engine.
const asMock = "as-mock"

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == asMock {
		runMock(os.Args[2], os.Args[3:])
		return
	}
	os.Exit(m.Run())
}

func mockCommand(t *testing.T, words ...string) []string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return append([]string{self, asMock}, words...)
}

func runMock(behaviour string, args []string) {
	switch behaviour {
	case UGI:
		_ = mockEngine(&mockSearcher{}).ServeUGI(context.Background(), os.Stdin, os.Stdout)
	case CodinGame:
		engine := mockEngine(&mockSearcher{})
		engine.Rules, engine.Limits.Nodes = game.CodinGame, 1
		_ = engine.ServeCodinGame(context.Background(), os.Stdin, os.Stdout)
	case "say":
		fmt.Println(strings.Join(args, "\n"))
		_, _ = io.Copy(io.Discard, os.Stdin)
	case "crash":
		fmt.Fprintln(os.Stderr, strings.Repeat("noise\n", 100_000)+"out of luck")
		os.Exit(3)
	case "flood":
		for {
			fmt.Print(strings.Repeat(args[0], 1000))
		}
	case "parent":
		child := exec.CommandContext(context.Background(), os.Args[0], asMock, "hang")
		child.Stdout = os.Stdout
		if child.Start() == nil {
			fmt.Println(child.Process.Pid)
		}
		fallthrough
	case "hang":
		time.Sleep(time.Minute)
	}
}

// mockSearcher plays the last legal move. Without a limit, it waits to be stopped.
type mockSearcher struct {
	positions []game.Position
	limits    []solver.Limits
	events    []string
}

func (m *mockSearcher) BestMove(ctx context.Context, p game.Position, r solver.Request) solver.Analysis {
	m.positions, m.limits = append(m.positions, p), append(m.limits, r.Limits)
	if r.Limits == (solver.Limits{}) {
		<-ctx.Done()
		return solver.Analysis{}
	}
	moves := p.Moves()
	return solver.Analysis{
		Position: p, Line: moves[len(moves)-1:], Value: solver.Value{Bounds: solver.Unbounded(), Expected: 0.5},
		Depth: 3, Nodes: 500, Time: 250 * time.Millisecond,
	}
}

func (m *mockSearcher) Evaluate(ctx context.Context, p game.Position, r solver.Request) solver.Analysis {
	return m.BestMove(ctx, p, r)
}

func (m *mockSearcher) Solve(ctx context.Context, p game.Position, r solver.Request) solver.Analysis {
	return m.BestMove(ctx, p, r)
}

func (m *mockSearcher) Warm()  { m.events = append(m.events, "warm") }
func (m *mockSearcher) Clear() { m.events = append(m.events, "clear") }
func (m *mockSearcher) Close() { m.events = append(m.events, "close") }

func mockEngine(searcher *mockSearcher) Engine {
	return Engine{
		Name: "mock", Rules: game.Standard, Threads: 1, HashBytes: 1 << 20, Overhead: 5 * time.Millisecond,
		Open: func(threads int, hashBytes int64) (Searcher, error) {
			searcher.events = append(searcher.events, fmt.Sprintf("open %d %d", threads, hashBytes>>20))
			return searcher, nil
		},
	}
}
