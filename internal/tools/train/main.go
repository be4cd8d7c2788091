// Command train makes the embedded networks. `make train` runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue/train"
)

func main() {
	run := train.Run{Log: log.New(os.Stderr, "", log.Ltime)}
	flag.StringVar(&run.WorkDir, "work", "training", "directory for labels and models; a stopped run resumes from it")
	flag.StringVar(&run.OutDir, "out", "internal/nnue/weights", "directory for the finished networks")
	flag.Uint64Var(&run.Seed, "seed", 1, "seed of all randomness")
	flag.IntVar(&run.Threads, "threads", max(runtime.NumCPU()/2, 1), "threads that label positions, for each family")
	family := flag.String("family", "", "train only this family: open or shut")
	kind := flag.String("kind", "", "train only this network: value or guide")
	flag.Parse()
	if err := trainAll(run, *family, *kind); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func trainAll(run train.Run, onlyFamily, onlyKind string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, dir := range []string{run.WorkDir, run.OutDir} {
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, family := range train.Families() {
		if onlyFamily != "" && onlyFamily != family.Name {
			continue
		}
		run := run
		run.Family = family
		group.Go(func() error {
			if onlyKind != "guide" {
				if err := run.Value(ctx); err != nil || onlyKind == "value" {
					return err
				}
			}
			return run.Guide(ctx)
		})
	}
	return group.Wait()
}
