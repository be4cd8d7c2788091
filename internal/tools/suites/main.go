// Command suites times the built program on the speed suites, and prints the
// tables of docs/benchmarks.md. `make bench` runs it.
package main

import (
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/tools/doctables"
)

func main() {
	var b benchmark
	flag.StringVar(&b.program, "program", "./uttt-analyze", "the program to time")
	flag.StringVar(&b.peer, "peer", "", "an ultimattt binary to time beside it")
	flag.StringVar(&b.release, "release", "", "a released binary to time beside it")
	flag.StringVar(&b.goals, "goals", "win,result,fastest,moves", "the goals that it is timed on")
	flag.IntVar(&b.every, "every", 1, "beside those two and in the tables of threads and memory, take only one position in so many")
	flag.DurationVar(&b.limit, "time", time.Minute, "the time allowed for a position")
	flag.DurationVar(&b.otherLimit, "other-time", 30*time.Second, "the time that the peer, the release, a single thread and a small table are allowed")
	flag.StringVar(&b.suites, "suites", "standard-34,standard-30,standard-26,standard-22,standard-18,original-42,original-38,original-30,codingame-34,codingame-28", "the suites of the table of settled positions")
	flag.StringVar(&b.longSuites, "long-suites", "standard-26,original-30", "the suites whose long proofs are stopped and resumed")
	flag.StringVar(&b.longThreads, "long-threads", "1", "the threads of those proofs; with one, their work is the same on every run")
	names := flag.String("tables", "release,peer,settled,threads,memory,goals,resume", "the tables to print")
	flag.Parse()
	b.every = max(b.every, 1)
	tables := doctables.Set{
		"release": b.releaseTable, "peer": b.peerTable, "settled": b.settledTable, "threads": b.threadsTable, "memory": b.memoryTable, "goals": b.goalsTable, "resume": b.resumeTable,
	}
	if err := tables.Print(*names); err != nil {
		fmt.Fprintln(os.Stderr, "suites:", err)
		os.Exit(1)
	}
}

type benchmark struct {
	program, release, peer  string
	limit, otherLimit       time.Duration
	suites, goals           string
	every                   int
	longSuites, longThreads string
}
