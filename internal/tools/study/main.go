// Study runs the searches of docs/opening.md. Each keeps a checkpoint, and goes
// on from it when it is run again.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/book/race"
)

type study struct {
	ctx  context.Context
	race *race.Race
	dir  string
	out  io.Writer
	// hashBytes is the size of a table.
	hashBytes   int64
	solverNodes uint64
	// checkpoint is the file that a long search saves to, each time the period has passed.
	checkpoint string
	period     time.Duration
}

var studies = map[string]func(*study) error{
	"lower-bound":  (*study).lowerBound,
	"shorten":      (*study).shorten,
	"exchanges":    (*study).joinExchanges,
	"first-moves":  (*study).firstMoves,
	"second-round": (*study).secondRound,
}

func main() {
	dir := flag.String("dir", "studies", "where checkpoints and certificates go")
	limit := flag.Duration("time", time.Minute, "how long to search")
	hash := flag.Int64("hash", 2048, "the size of the table in MiB")
	flag.Parse()
	if studies[flag.Arg(0)] == nil || flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: study [-dir DIR] [-time 1m] [-hash MiB] lower-bound|shorten|first-moves|second-round|exchanges")
		os.Exit(2)
	}
	r, err := race.New(*hash << 20)
	if err != nil {
		fmt.Fprintln(os.Stderr, "error: no memory for the table:", err)
		os.Exit(1)
	}
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithTimeout(interrupt, *limit)
	s := study{ctx: ctx, race: r, dir: *dir, out: os.Stdout, hashBytes: *hash << 20, period: 10 * time.Minute}
	err = s.resume(flag.Arg(0))
	cancel()
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func (s *study) reportf(format string, args ...any) {
	fmt.Fprintf(s.out, "%s (%d nodes so far)\n", fmt.Sprintf(format, args...), s.race.Nodes+s.solverNodes)
}
