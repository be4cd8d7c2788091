// Study runs the searches of docs/opening.md. Each keeps a checkpoint, and goes
// on from it when it is run again.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/internal/race"
)

type study struct {
	ctx  context.Context
	race *race.Race
	dir  string
	out  io.Writer
	// hashBytes is the size of a table.
	hashBytes   int64
	solverNodes uint64
}

var studies = map[string]func(*study) error{
	"lower-bound": (*study).lowerBound,
	"shorten":     (*study).shorten,
	"first-moves": (*study).firstMoves,
}

func main() {
	dir := flag.String("dir", "studies", "where checkpoints and certificates go")
	limit := flag.Duration("time", time.Minute, "how long to search")
	hash := flag.Int64("hash", 2048, "the size of the table in MiB")
	flag.Parse()
	if studies[flag.Arg(0)] == nil || flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: study [-dir DIR] [-time 1m] [-hash MiB] lower-bound|shorten|first-moves")
		os.Exit(2)
	}
	r, err := race.New(*hash << 20)
	if err != nil {
		fmt.Fprintln(os.Stderr, "error: no memory for the table:", err)
		os.Exit(1)
	}
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithTimeout(interrupt, *limit)
	s := study{ctx: ctx, race: r, dir: *dir, out: os.Stdout, hashBytes: *hash << 20}
	err = s.resume(flag.Arg(0))
	cancel()
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func (s *study) resume(name string) error {
	if err := os.MkdirAll(s.dir, 0o750); err != nil {
		return err
	}
	path := filepath.Join(s.dir, name+".checkpoint")
	if err := s.restore(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot use %s (remove it to start afresh): %w", path, err)
	}
	err := studies[name](s)
	if err != nil && errors.Is(err, s.ctx.Err()) {
		s.reportf("Stopped; run it again to go on")
		err = nil
	}
	return errors.Join(err, atomicfile.Write(path, s.race.Save))
}

func (s *study) restore(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return s.race.Restore(file)
}

func (s *study) reportf(format string, args ...any) {
	fmt.Fprintf(s.out, "%s (%d nodes so far)\n", fmt.Sprintf(format, args...), s.race.Nodes+s.solverNodes)
}
