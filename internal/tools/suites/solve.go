package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// tally adds up runs.
type tally struct {
	runs, settled, wrong int
	nodes                uint64
	time, longest        time.Duration
	// wins and value are the answer of a single run. The peer gives no value.
	wins  bool
	value string
}

func (t *tally) add(other tally) {
	t.runs, t.settled, t.wrong = t.runs+other.runs, t.settled+other.settled, t.wrong+other.wrong
	t.nodes, t.time, t.longest = t.nodes+other.nodes, t.time+other.time, max(t.longest, other.longest)
}

func oneRun(row cases.Row, settled, wins bool, nodes uint64, elapsed time.Duration) tally {
	t := tally{runs: 1, nodes: nodes, time: elapsed, wins: wins}
	if settled {
		t.settled, t.longest = 1, elapsed
		if known := row.Cells["wins"]; known != "" && wins != (known == "yes") {
			t.wrong = 1
		}
	}
	return t
}

// solve runs a build of the program on one position, in a process of its own. Later flags override earlier ones.
func (b *benchmark) solve(ctx context.Context, program string, row cases.Row, flags ...string) (tally, error) {
	goal := "win"
	if at := slices.Index(flags, "--goal"); at >= 0 {
		goal = flags[at+1]
	}
	cmd := exec.CommandContext(ctx, program, append([]string{"solve", "-", "--json", "--no-store", "--goal", "win", "--threads", "1", "--time", b.limit.String()}, flags...)...)
	cmd.Stdin = strings.NewReader(row.Cells["position"] + "\n")
	output, err := cmd.Output()
	if err != nil {
		return tally{}, fmt.Errorf("%s: %w", row.Cells["id"], err)
	}
	var answer answer
	if err := json.Unmarshal(output, &answer); err != nil {
		return tally{}, fmt.Errorf("%s: %w", row.Cells["id"], err)
	}
	t := oneRun(row, answer.meets(goal), answer.Result == "win", answer.Nodes, time.Duration(answer.TimeMs*float64(time.Millisecond)))
	t.value = answer.value(goal)
	fmt.Fprintf(os.Stderr, "%s %s %v: %s, %d nodes, %v\n", row.Cells["id"], program, flags, answer.Result, t.nodes, t.time)
	if t.wrong > 0 {
		return t, fmt.Errorf("%s: the answer %q disagrees with the suite", row.Cells["id"], answer.Result)
	}
	return t, nil
}

func (b *benchmark) solveAll(ctx context.Context, rows []cases.Row, flags ...string) (total tally, err error) {
	for _, row := range rows {
		t, err := b.solve(ctx, b.program, row, flags...)
		if err != nil {
			return total, err
		}
		total.add(t)
	}
	return total, nil
}

var (
	peerAnswer = regexp.MustCompile(`(?s)result=(True|False) time=([0-9.]+s).*?mid=([0-9]+)`)
	// The peer's own time includes setting up its table. A build that prints the
	// time of the search alone is taken at its word.
	peerSearchTime = regexp.MustCompile(`search_us=([0-9]+)`)
)

// solveWithPeer runs ultimattt. setUp is taken off a time that includes it.
func (b *benchmark) solveWithPeer(ctx context.Context, row cases.Row, setUp time.Duration) (tally, error) {
	const startUp = time.Second
	position, err := notation.Notation("ultimattt").FormatPosition(row.Position)
	if err != nil {
		return tally{}, err
	}
	limited, cancel := context.WithTimeout(ctx, b.otherLimit+startUp)
	defer cancel()
	output, err := exec.CommandContext(limited, b.peer, "--debug", "0", "analyze", "--engine=dfpn", "--threads", "1", "--table-mem", "512MiB", position).CombinedOutput()
	if ctx.Err() == nil && limited.Err() != nil {
		return tally{runs: 1}, nil
	}
	if _, crash, crashed := strings.Cut(string(output), "panicked at "); crashed && err != nil {
		// It fails its own checks on a few positions, which then count as not finished.
		fmt.Fprintf(os.Stderr, "%s peer: crashed at %.100q\n", row.Cells["id"], crash)
		return tally{runs: 1}, nil
	}
	found := peerAnswer.FindStringSubmatch(string(output))
	if err != nil || found == nil {
		return tally{}, fmt.Errorf("%s: the peer gave no answer (%w): %s", row.Cells["id"], err, output)
	}
	elapsed, _ := time.ParseDuration(found[2])
	elapsed = max(elapsed-setUp, 0)
	if alone := peerSearchTime.FindStringSubmatch(string(output)); alone != nil {
		elapsed, _ = time.ParseDuration(alone[1] + "us")
	}
	nodes, _ := strconv.ParseUint(found[3], 10, 64)
	fmt.Fprintf(os.Stderr, "%s peer: %s, %d nodes, %v\n", row.Cells["id"], found[1], nodes, elapsed)
	return oneRun(row, elapsed <= b.otherLimit, found[1] == "True", nodes, elapsed), nil
}
