//go:build unix

package cluster

import (
	"bufio"
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"iter"
	"math"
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
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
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
	after26 := slices.Collect(timeSuite(b, "standard-26", "result"))
	printEstimate(after26, slices.Collect(timeSuite(b, "standard-34", "result")))

	fmt.Printf("\n%-8s %-18s %8s %9s %10s %9s %9s\n", "goal", "positions", "local", "1 worker", "2 workers", "speed-up", "jobs of 2")
	q.printSpeedUps("result", hardPositions(slices.Values(after26), timeSuite(b, "codingame-28", "result"), timeSuite(b, "standard-22", "result")))
	q.printSpeedUps("fastest", hardPositions(timeSuite(b, "standard-34", "fastest"), timeSuite(b, "standard-30", "fastest"), timeSuite(b, "standard-26", "fastest")))
}

func (q *queue) printSpeedUps(goal string, batch []timedRow) {
	q.printSpeedUp(goal, fmt.Sprint("batch of ", len(batch)), batch)
	var one, two time.Duration
	for _, row := range slowestFirst(batch) {
		withOne, withTwo := q.printSpeedUp(goal, row.Cells["id"], []timedRow{row})
		one, two = one+withOne, two+withTwo
	}
	fmt.Printf("%-8s %-27s %8.2fs %9.2fs %9.2f\n", goal, "one at a time, in all", one.Seconds(), two.Seconds(), one.Seconds()/two.Seconds())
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
	// time is that of one thread with an empty table, or the limit if it is not solved.
	time   time.Duration
	solved bool
}

// timeSuite solves the rows of a speed suite, each for at most a third of a batch's time.
func timeSuite(b *testing.B, suite, goalName string) iter.Seq[timedRow] {
	goal := map[string]solver.Goal{"result": solver.GoalResult, "fastest": solver.GoalFastest}[goalName]
	return func(yield func(timedRow) bool) {
		for _, row := range cases.Load("speed/" + suite) {
			s, err := solver.New(solver.Options{Threads: 1})
			if err != nil {
				b.Fatal(err)
			}
			a := s.Solve(b.Context(), row.Position, solver.Request{Goal: goal, Limits: solver.Limits{Time: *batchTime / 3}})
			s.Close()
			if !yield(timedRow{row, a.Time, a.Exact() || goal == solver.GoalResult && a.Result().Settled()}) {
				return
			}
		}
	}
}

// hardPositions fills a batch's time with rows that take a fiftieth of it or more,
// so that the batch suits any machine.
func hardPositions(suites ...iter.Seq[timedRow]) (batch []timedRow) {
	var total time.Duration
	for _, suite := range suites {
		for row := range suite {
			if row.solved && row.time >= *batchTime/50 {
				batch, total = append(batch, row), total+row.time
			}
			if total >= *batchTime {
				return batch
			}
		}
	}
	return batch
}

func slowestFirst(rows []timedRow) []timedRow {
	return slices.SortedFunc(slices.Values(rows), func(x, y timedRow) int { return cmp.Compare(y.time, x.time) })
}

func printEstimate(after26, after34 []timedRow) {
	early, late := slowestFirst(after26)[len(after26)/2], slowestFirst(after34)[len(after34)/2]
	if !early.solved {
		fmt.Println("\nThe batch time is too short to estimate the cost of the start.")
		return
	}
	growth := math.Pow(early.time.Seconds()/late.time.Seconds(), 1.0/8)
	fmt.Printf("\nMedian time for the result: %.3f s after 26 plies, %.4f s after 34; growth %.2f a ply.\n", early.time.Seconds(), late.time.Seconds(), growth)
	fmt.Printf("Estimate for standard from the start: %.2g hours of one thread.\n", early.time.Hours()*math.Pow(growth, 26))
}

func (q *queue) printSpeedUp(goal, name string, rows []timedRow) (withOne, withTwo time.Duration) {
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
	return one.wall, two.wall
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
