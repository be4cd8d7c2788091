package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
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
}

func (t *tally) add(other tally) {
	*t = tally{t.runs + other.runs, t.settled + other.settled, t.wrong + other.wrong, t.nodes + other.nodes, t.time + other.time, max(t.longest, other.longest)}
}

func oneRun(row cases.Row, settled, wins bool, nodes uint64, elapsed time.Duration) tally {
	t := tally{runs: 1, nodes: nodes, time: elapsed}
	if settled {
		t.settled, t.longest = 1, elapsed
		if known := row.Cells["wins"]; known != "" && wins != (known == "yes") {
			t.wrong = 1
		}
	}
	return t
}

// solve runs the program on one position, in a process of its own. Later flags override earlier ones.
func (b *benchmark) solve(ctx context.Context, row cases.Row, flags ...string) (tally, error) {
	cmd := exec.CommandContext(ctx, b.program, append([]string{"solve", "-", "--json", "--no-store", "--goal", "win", "--threads", "1", "--time", b.limit.String()}, flags...)...)
	cmd.Stdin = strings.NewReader(row.Cells["position"] + "\n")
	output, err := cmd.Output()
	if err != nil {
		return tally{}, fmt.Errorf("%s: %w", row.Cells["id"], err)
	}
	var answer struct {
		Result string
		Nodes  uint64
		TimeMs float64 `json:"time_ms"`
	}
	if err := json.Unmarshal(output, &answer); err != nil {
		return tally{}, fmt.Errorf("%s: %w", row.Cells["id"], err)
	}
	t := oneRun(row, answer.Result != "unknown" && answer.Result != "no-loss", answer.Result == "win", answer.Nodes, time.Duration(answer.TimeMs*float64(time.Millisecond)))
	fmt.Fprintf(os.Stderr, "%s %v: %s, %d nodes, %v\n", row.Cells["id"], flags, answer.Result, t.nodes, t.time)
	if t.wrong > 0 {
		return t, fmt.Errorf("%s: the answer %q disagrees with the suite", row.Cells["id"], answer.Result)
	}
	return t, nil
}

func (b *benchmark) solveAll(ctx context.Context, rows []cases.Row, flags ...string) (total tally, err error) {
	for _, row := range rows {
		t, err := b.solve(ctx, row, flags...)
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
	const startUp = 2 * time.Second
	position, err := notation.Notation("ultimattt").FormatPosition(row.Position)
	if err != nil {
		return tally{}, err
	}
	limited, cancel := context.WithTimeout(ctx, b.peerLimit+startUp)
	defer cancel()
	output, err := exec.CommandContext(limited, b.peer, "--debug", "0", "analyze", "--engine=dfpn", "--threads", "1", "--table-mem", "512MiB", position).CombinedOutput()
	if ctx.Err() == nil && limited.Err() != nil {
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
	return oneRun(row, elapsed <= b.peerLimit, found[1] == "True", nodes, elapsed), nil
}
