// Command suites times the built program on the speed suites, and prints the
// tables of docs/benchmarks.md. `make bench` runs it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"time"
)

func main() {
	var b benchmark
	flag.StringVar(&b.program, "program", "./uttt-analyze", "the program to time")
	flag.StringVar(&b.peer, "peer", "", "an ultimattt binary to time beside it")
	flag.DurationVar(&b.limit, "time", time.Minute, "the time allowed for a position")
	flag.DurationVar(&b.peerLimit, "peer-time", 30*time.Second, "the time that the peer is allowed")
	flag.StringVar(&b.suites, "suites", "standard-34,standard-30,standard-26,standard-22,original-42,original-38,original-30,codingame-34,codingame-28", "the suites of the table of settled positions")
	flag.StringVar(&b.longProof, "long-proof", "standard-22-21", "the id of the position that is stopped and resumed")
	tables := flag.String("tables", "peer,settled,threads,memory,goals,resume", "the tables to print")
	flag.Parse()
	if err := b.run(strings.Split(*tables, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "suites:", err)
		os.Exit(1)
	}
}

type benchmark struct {
	program, peer     string
	limit, peerLimit  time.Duration
	suites, longProof string
}

func (b *benchmark) run(names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	tables := map[string]func(context.Context) error{
		"peer": b.peerTable, "settled": b.settledTable, "threads": b.threadsTable, "memory": b.memoryTable, "goals": b.goalsTable, "resume": b.resumeTable,
	}
	for _, name := range names {
		table, ok := tables[name]
		if !ok {
			return errors.New("there is no table called " + name)
		}
		if err := table(ctx); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}
