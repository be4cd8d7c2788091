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
	flag.DurationVar(&b.limit, "time", time.Minute, "the time allowed for a position")
	flag.DurationVar(&b.peerLimit, "peer-time", 30*time.Second, "the time that the peer is allowed")
	flag.StringVar(&b.suites, "suites", "standard-34,standard-30,standard-26,standard-22,original-42,original-38,original-30,codingame-34,codingame-28", "the suites of the table of settled positions")
	flag.StringVar(&b.longProof, "long-proof", "standard-22-24", "the id of the position that is stopped and resumed")
	flag.StringVar(&b.longThreads, "long-threads", "1", "the threads of that proof; with one, its work is the same on every run")
	names := flag.String("tables", "peer,settled,threads,memory,goals,resume", "the tables to print")
	flag.Parse()
	tables := doctables.Set{
		"peer": b.peerTable, "settled": b.settledTable, "threads": b.threadsTable, "memory": b.memoryTable, "goals": b.goalsTable, "resume": b.resumeTable,
	}
	if err := tables.Print(*names); err != nil {
		fmt.Fprintln(os.Stderr, "suites:", err)
		os.Exit(1)
	}
}

type benchmark struct {
	program, peer          string
	limit, peerLimit       time.Duration
	suites                 string
	longProof, longThreads string
}
