// Command train makes and improves the embedded networks. `make train` runs it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/signal"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue/train"
)

const shippedWeights = "internal/nnue/weights"

var kinds = map[string]func(*train.Run, context.Context) error{
	"": (*train.Run).All, "value": (*train.Run).Value, "refiner": (*train.Run).Refiner,
	"guide": (*train.Run).Guide, "guide-refiner": (*train.Run).GuideRefiner, "length": (*train.Run).Length,
}

func main() {
	run := train.Run{Log: log.New(os.Stderr, "", log.Ltime)}
	flag.StringVar(&run.WorkDir, "work", "training", "directory for labels and models; a stopped run resumes from it")
	flag.StringVar(&run.WeightsDir, "weights", shippedWeights, "directory of the networks to start from, and to replace")
	flag.BoolVar(&run.FromNothing, "from-nothing", false, "start from random weights, and make the guides too")
	flag.IntVar(&run.Generations, "generations", 0, "end after so many generations of the value network, besides those that make it from nothing (default: never)")
	flag.Uint64Var(&run.Seed, "seed", 1, "seed of all randomness")
	flag.IntVar(&run.Threads, "threads", max(runtime.NumCPU()/len(train.Families()), 1), "threads that label positions and play matches, for each family")
	family := flag.String("family", "", "train only this family: open, shut or codingame")
	kind := flag.String("kind", "", "train only this network: value (with its refiner), refiner, guide, guide-refiner or length")
	small := flag.Bool("small", false, "take every step in a few seconds, to try the recipe out; give it its own -work and -weights")
	flag.Parse()
	if run.Generations == 0 {
		run.Generations = math.MaxInt
	}
	families := slices.DeleteFunc(train.Families(), func(f train.Family) bool { return *family != "" && *family != f.Name })
	known := len(families) > 0
	families = slices.DeleteFunc(families, func(f train.Family) bool {
		return (*kind == "guide" || *kind == "length") && !f.HasGuides() || *kind == "guide-refiner" && f.GuideRefiner == nil
	})
	if *small {
		for i := range families {
			families[i] = families[i].Small()
		}
	}
	var err error
	switch {
	case !known:
		err = fmt.Errorf("-family %s: it is open, shut or codingame", *family)
	case *kind == "refiner" && run.FromNothing:
		err = errors.New("-kind refiner goes on from the shipped networks: from nothing, use -kind value")
	case len(families) == 0 && *kind == "guide-refiner":
		err = errors.New("-kind guide-refiner: only the family shut has one")
	case len(families) == 0:
		err = fmt.Errorf("-family %s has no guides of its own: it uses those of shut", *family)
	case kinds[*kind] == nil:
		err = fmt.Errorf("-kind %s: it is value, refiner, guide, guide-refiner or length", *kind)
	case run.Threads < 1 || run.Generations < 0:
		err = errors.New("-threads and -generations count from 1")
	case *small && run.WeightsDir == shippedWeights:
		err = errors.New("-small would spoil the shipped networks: give it its own -work and -weights")
	default:
		err = trainAll(run, families, kinds[*kind])
	}
	if errors.Is(err, context.Canceled) {
		run.Log.Print("stopped: the same command goes on from here")
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func trainAll(run train.Run, families []train.Family, work func(*train.Run, context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for _, dir := range []string{run.WorkDir, run.WeightsDir} {
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, family := range families {
		run := run
		run.Family = family
		group.Go(func() error { return work(&run, ctx) })
	}
	return group.Wait()
}
