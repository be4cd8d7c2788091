package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/tools/doctables"
)

// comparison is ours beside another program, on the positions that the other finishes.
type comparison struct {
	tried        int
	theirs, ours tally
	ratios       []float64
	// worst and best are the ids of the positions with the extreme ratios, among those that took the other long enough to time.
	worst, best           string
	worstRatio, bestRatio float64
}

// timedFrom is the least time on which a position's own ratio means much.
const timedFrom = 50 * time.Millisecond

func (c *comparison) add(id string, theirs, ours tally) {
	if c.tried++; theirs.settled == 0 {
		return
	}
	c.theirs.add(theirs)
	c.ours.add(ours)
	const resolution = time.Millisecond
	ratio := float64(max(theirs.time, resolution)) / float64(max(ours.time, resolution))
	c.ratios = append(c.ratios, ratio)
	if max(theirs.time, ours.time) < timedFrom {
		return
	}
	if c.worst == "" || ratio < c.worstRatio {
		c.worst, c.worstRatio = id, ratio
	}
	if ratio > c.bestRatio {
		c.best, c.bestRatio = id, ratio
	}
}

func geometricMean(ratios []float64) float64 {
	logs := 0.0
	for _, ratio := range ratios {
		logs += math.Log(ratio)
	}
	return math.Exp(logs / float64(len(ratios)))
}

var comparisonColumns = []string{"positions", "its M nodes", "its seconds", "our M nodes", "our seconds", "total ratio", "geometric mean", "worst", "best"}

func (c *comparison) cells() string {
	return fmt.Sprintf("%d of %d | %s | %s | %.2f | %.2f | %.2f (%s) | %.1f", len(c.ratios), c.tried, c.theirs.cells(), c.ours.cells(),
		c.theirs.time.Seconds()/c.ours.time.Seconds(), geometricMean(c.ratios), c.worstRatio, c.worst[strings.LastIndex(c.worst, "-")+1:], c.bestRatio)
}

// sideBySide runs the other program and then ours on each position in turn, so that
// both meet the same machine. It returns the comparison under each rule set, and of all.
func (b *benchmark) sideBySide(ctx context.Context, rows []cases.Row, goal string, other func(cases.Row) (tally, error), ourFlags ...string) (map[game.Rules]*comparison, *comparison, error) {
	byRules, all := map[game.Rules]*comparison{}, new(comparison)
	for i, row := range rows {
		// The suites go through four plies in turn, and so both sides.
		if i/4%b.every != 0 {
			continue
		}
		theirs, err := other(row)
		var ours tally
		if err == nil && theirs.settled > 0 {
			ours, err = b.solve(ctx, b.program, row, append([]string{"--goal", goal}, ourFlags...)...)
		}
		if err != nil {
			return nil, nil, err
		}
		if theirs.settled > 0 && ours.settled > 0 && theirs.value != "" && theirs.value != ours.value {
			return nil, nil, fmt.Errorf("%s: %s here, and %s there", row.Cells["id"], ours.value, theirs.value)
		}
		if theirs.settled > 0 && ours.settled > 0 && theirs.wins != ours.wins {
			theirs.wrong = 1
		}
		rules := row.Position.Rules()
		if byRules[rules] == nil {
			byRules[rules] = new(comparison)
		}
		byRules[rules].add(row.Cells["id"], theirs, ours)
		all.add(row.Cells["id"], theirs, ours)
	}
	return byRules, all, nil
}

func (b *benchmark) releaseTable(ctx context.Context) error {
	if b.release == "" {
		fmt.Println("No released binary was given, so there is no table beside it.")
		return nil
	}
	doctables.PrintHeader(append([]string{"`--goal`", "rules"}, comparisonColumns...)...)
	for goal := range strings.SplitSeq(b.goals, ",") {
		suite := "speed/fresh-results"
		if goal == "fastest" || goal == "moves" {
			suite = "speed/fresh-lengths"
		}
		byRules, all, err := b.sideBySide(ctx, cases.Load(suite), goal, func(row cases.Row) (tally, error) {
			return b.solve(ctx, b.release, row, "--goal", goal, "--time", b.otherLimit.String())
		})
		if err != nil {
			return err
		}
		for _, rules := range game.AllRules() {
			if c := byRules[rules]; c != nil {
				fmt.Printf("| `%s` | %s | %s |\n", goal, rules, c.cells())
			}
		}
		fmt.Printf("| `%s` | all | %s |\n", goal, all.cells())
	}
	return nil
}

// peerTable leaves out the rule sets that ultimattt does not play.
func (b *benchmark) peerTable(ctx context.Context) error {
	if b.peer == "" {
		fmt.Println("No peer was given, so there is no table beside it.")
		return nil
	}
	empty, err := b.solveWithPeer(ctx, rowsCosting("standard-34", 100)[0], 0)
	if err != nil {
		return err
	}
	doctables.PrintHeader(slices.Concat([]string{"suite"}, comparisonColumns, []string{"answers that differ"})...)
	for _, suite := range []string{"fresh-lengths", "fresh-results"} {
		rows := slices.DeleteFunc(slices.Clone(cases.Load("speed/"+suite)), func(row cases.Row) bool { return row.Position.Rules() != game.Standard })
		_, all, err := b.sideBySide(ctx, rows, "win", func(row cases.Row) (tally, error) { return b.solveWithPeer(ctx, row, empty.time) })
		if err != nil {
			return err
		}
		fmt.Printf("| `%s` | %s | %d |\n", suite, all.cells(), all.theirs.wrong)
	}
	return nil
}
