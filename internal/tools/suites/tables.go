package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/tools/doctables"
)

func (t tally) cells() string {
	return fmt.Sprintf("%.1f | %.2f", float64(t.nodes)/1e6, t.time.Seconds())
}

// rowsCosting returns the rows on which the suite's own prover took at most so many nodes.
func rowsCosting(suite string, most int) []cases.Row {
	var rows []cases.Row
	for _, row := range cases.Load("speed/" + suite) {
		if nodes, err := strconv.Atoi(row.Cells["prover_nodes"]); err == nil && nodes <= most {
			rows = append(rows, row)
		}
	}
	return rows
}

func (b *benchmark) settledTable(ctx context.Context) error {
	doctables.PrintHeader("suite", "settled", "M nodes", "seconds", "slowest settled")
	for suite := range strings.SplitSeq(b.suites, ",") {
		t, err := b.solveAll(ctx, cases.Load("speed/"+suite), "--threads", "2")
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %d of %d | %s | %.1f s |\n", suite, t.settled, t.runs, t.cells(), t.longest.Seconds())
	}
	return nil
}

// besideItself times the program with each of two sets of flags. It takes many positions, since any change sends a search down another path.
func (b *benchmark) besideItself(ctx context.Context, theirs, ours []string) error {
	_, all, err := b.sideBySide(ctx, cases.Load("speed/fresh-results"), "win", func(row cases.Row) (tally, error) {
		return b.solve(ctx, b.program, row, append([]string{"--time", b.otherLimit.String()}, theirs...)...)
	}, ours...)
	if err != nil {
		return err
	}
	doctables.PrintHeader(comparisonColumns...)
	fmt.Printf("| %s |\n", all.cells())
	return nil
}

func (b *benchmark) threadsTable(ctx context.Context) error {
	return b.besideItself(ctx, []string{"--threads", "1"}, []string{"--threads", "2"})
}

func (b *benchmark) memoryTable(ctx context.Context) error {
	return b.besideItself(ctx, []string{"--hash", "1MiB"}, []string{"--hash", "512MiB"})
}

func (b *benchmark) goalsTable(ctx context.Context) error {
	const most = 200_000
	rows := append(rowsCosting("standard-34", most), rowsCosting("original-42", most)...)
	doctables.PrintHeader(fmt.Sprintf("`--goal` on %d positions", len(rows)), "M nodes", "seconds", "time against the first")
	var first tally
	for i, goal := range []string{"result", "win", "fastest", "moves"} {
		t, err := b.solveAll(ctx, rows, "--goal", goal)
		if err != nil {
			return err
		}
		if i == 0 {
			first = t
		}
		fmt.Printf("| %s | %s | %.2f |\n", goal, t.cells(), t.time.Seconds()/first.time.Seconds())
	}
	return nil
}
