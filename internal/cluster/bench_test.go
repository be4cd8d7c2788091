//go:build unix

package cluster

import (
	"bufio"
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var (
	program   = flag.String("program", "", "the built uttt-analyze that BenchmarkCluster runs")
	batchTime = flag.Duration("batch-time", 10*time.Second, "about how long a batch of hard positions takes on one thread")
)

// BenchmarkCluster prints the figures of docs/cluster.md. The server runs in this
// process, and the submitter and the workers in their own.
func BenchmarkCluster(b *testing.B) {
	if *program == "" {
		b.Skip("run make cluster-bench")
	}
	q := newQueue(b)
	q.printJobCost()
	fmt.Printf("\n%-8s %-18s %8s %9s %10s %9s %9s\n", "goal", "positions", "local", "1 worker", "2 workers", "speed-up", "jobs of 2")
	for _, goal := range []string{"result", "fastest"} {
		batch := hardPositions(b, goal)
		q.printSpeedUp(goal, fmt.Sprint("batch of ", len(batch)), batch)
		slices.SortFunc(batch, func(x, y timedRow) int { return cmp.Compare(y.time, x.time) })
		for _, row := range batch[:min(3, len(batch))] {
			q.printSpeedUp(goal, row.Cells["id"], []timedRow{row})
		}
	}
}

func (q *queue) printJobCost() {
	random, positions := rand.New(rand.NewPCG(8, 2)), make([]game.Position, max(int(400*batchTime.Seconds()), 1))
	for i := range positions {
		positions[i] = reference.Endgame(random, game.Standard, 12)
	}
	local := q.measure(0, "result", positions)
	before := ownProcessorTime()
	remote := q.measure(1, "result", positions)
	perJob := func(d time.Duration) float64 { return d.Seconds() * 1e3 / float64(remote.jobs) }
	serverMs, submitterMs := perJob(ownProcessorTime()-before), perJob(remote.processor)
	fmt.Printf("\nCost of a job, over %d jobs:\n", remote.jobs)
	fmt.Printf("  waiting time          %.3f ms\n", perJob(remote.wall-local.wall))
	fmt.Printf("  server's processor    %.3f ms\n  submitter's processor %.3f ms\n", serverMs, submitterMs)
	fmt.Printf("With jobs of one second, one core feeds %.0f threads as the server, and %.0f as the submitter.\n", 1e3/serverMs, 1e3/submitterMs)
}

func ownProcessorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

type timedRow struct {
	cases.Row
	time time.Duration
}

// hardPositions fills the batch's time with positions of the speed suites, each of
// which takes from a fiftieth to a third of it, so that it suits any machine.
func hardPositions(b *testing.B, goalName string) (batch []timedRow) {
	goal := map[string]solver.Goal{"result": solver.GoalResult, "fastest": solver.GoalFastest}[goalName]
	s, err := solver.New(solver.Options{Threads: 1})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	total, longest := time.Duration(0), *batchTime/3
	for _, suite := range []string{"standard-30", "standard-26", "codingame-28", "original-38", "standard-22"} {
		for _, row := range cases.Load("speed/" + suite) {
			if total >= *batchTime {
				return batch
			}
			s.Clear()
			a := s.Solve(b.Context(), row.Position, solver.Request{Goal: goal, Limits: solver.Limits{Time: longest}})
			if solved := a.Exact() || goal == solver.GoalResult && a.Result().Settled(); solved && a.Time >= *batchTime/50 {
				batch, total = append(batch, timedRow{row, a.Time}), total+a.Time
			}
		}
	}
	return batch
}

func (q *queue) printSpeedUp(goal, name string, rows []timedRow) {
	var positions []game.Position
	var local time.Duration
	for _, row := range rows {
		positions, local = append(positions, row.Position), local+row.time
	}
	one, two := q.measure(1, goal, positions), q.measure(2, goal, positions)
	if !slices.Equal(one.results, two.results) {
		q.t.Errorf("%s: one worker found %v, and two %v", name, one.results, two.results)
	}
	fmt.Printf("%-8s %-18s %7.2fs %8.2fs %9.2fs %9.2f %9d\n", goal, name, local.Seconds(), one.wall.Seconds(), two.wall.Seconds(), one.wall.Seconds()/two.wall.Seconds(), two.jobs)
}

type measurement struct {
	wall, processor time.Duration
	jobs            int
	results         []string
}

var jobsSent, resultField = regexp.MustCompile(`Jobs sent: ([\d,]+)`), regexp.MustCompile(`"result": ?"[a-z-]+"`)

// measure times solve with so many new workers, or with none on one thread.
func (q *queue) measure(workers int, goal string, positions []game.Position) measurement {
	var input, stderr bytes.Buffer
	for _, p := range positions {
		fmt.Fprintln(&input, notation.FormatPosition(p))
	}
	file := filepath.Join(q.t.TempDir(), "positions.txt")
	if err := os.WriteFile(file, input.Bytes(), 0o600); err != nil {
		q.t.Fatal(err)
	}
	solve := exec.Command(*program, "solve", file, "--goal", goal, "--json", "--no-store", "--threads", "1")
	if solve.Stderr = &stderr; workers > 0 {
		solve.Args = append(solve.Args, "--queue", q.config.URL)
	}
	for range workers {
		defer q.workerProcess()()
	}
	start := time.Now()
	out, err := solve.Output()
	if err != nil {
		q.t.Fatalf("%v: %s", err, &stderr)
	}
	m := measurement{wall: time.Since(start), processor: solve.ProcessState.UserTime() + solve.ProcessState.SystemTime(), results: resultField.FindAllString(string(out), -1)}
	if found := jobsSent.FindStringSubmatch(stderr.String()); found != nil {
		m.jobs, _ = strconv.Atoi(strings.ReplaceAll(found[1], ",", ""))
	}
	return m
}

func (q *queue) workerProcess() (stop func()) {
	worker := exec.CommandContext(q.t.Context(), *program, "worker", "--queue", q.config.URL, "--threads", "1")
	stderr, err := worker.StderrPipe()
	if err = cmp.Or(err, worker.Start()); err != nil {
		q.t.Fatal(err)
	}
	if line, _ := bufio.NewReader(stderr).ReadString('\n'); !strings.HasPrefix(line, "Taking jobs") {
		q.t.Fatalf("the worker says %q", line)
	}
	return func() {
		_ = worker.Process.Signal(os.Interrupt)
		_ = worker.Wait() // It exits with 130.
	}
}
