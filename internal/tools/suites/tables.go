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

// rowsCosting returns the rows on which the suite's own prover took a number of nodes in the range.
func rowsCosting(suite string, least, most int) []cases.Row {
	var rows []cases.Row
	for _, row := range cases.Load("speed/" + suite) {
		if nodes, err := strconv.Atoi(row.Cells["prover_nodes"]); err == nil && least <= nodes && nodes <= most {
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

// compare prints a row for each value of a flag, with its time against the first's.
func (b *benchmark) compare(ctx context.Context, rows []cases.Row, flag string, values ...string) error {
	doctables.PrintHeader(fmt.Sprintf("`%s` on %d positions", flag, len(rows)), "M nodes", "seconds", "time against the first")
	var first tally
	for i, value := range values {
		t, err := b.solveAll(ctx, rows, flag, value)
		if err != nil {
			return err
		}
		if i == 0 {
			first = t
		}
		fmt.Printf("| %s | %s | %.2f |\n", value, t.cells(), t.time.Seconds()/first.time.Seconds())
	}
	return nil
}

func hardRows() []cases.Row {
	const least, most = 5_000_000, 20_000_000
	var rows []cases.Row
	for _, suite := range []string{"standard-30", "standard-26", "original-30", "codingame-28"} {
		rows = append(rows, rowsCosting(suite, least, most)...)
	}
	return rows
}

// threadsTable takes many positions, since two threads never search alike twice. One thread is the other program.
func (b *benchmark) threadsTable(ctx context.Context) error {
	_, all, err := b.sideBySide(ctx, cases.Load("speed/fresh-results"), "win", func(row cases.Row) (tally, error) {
		return b.solve(ctx, b.program, row, "--time", b.otherLimit.String())
	}, "--threads", "2")
	if err != nil {
		return err
	}
	doctables.PrintHeader(comparisonColumns...)
	fmt.Printf("| %s |\n", all.cells())
	return nil
}

func (b *benchmark) memoryTable(ctx context.Context) error {
	return b.compare(ctx, hardRows(), "--hash", "512MiB", "1MiB")
}

func (b *benchmark) goalsTable(ctx context.Context) error {
	const most = 200_000
	return b.compare(ctx, append(rowsCosting("standard-34", 0, most), rowsCosting("original-42", 0, most)...), "--goal", "result", "win", "fastest", "moves")
}
