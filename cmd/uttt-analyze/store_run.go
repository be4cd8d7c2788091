package main

import (
	"cmp"
	"fmt"
	"os"

	reading "github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/upkeep"
)

// tend runs a job on a store that it does not fill, and prints its report.
func (in *invocation) tend(warn func(error), job func(*upkeep.Keeper) (*upkeep.Report, error)) error {
	k, err := in.keeper(false, warn)
	if err != nil {
		return err
	}
	return in.printUpkeep(job(k))
}

func (in *invocation) printUpkeep(report *upkeep.Report, err error) error {
	if err != nil {
		return err
	}
	return cmp.Or(in.printFinding(report), report.Failure)
}

func runStoreStats(in *invocation) error {
	return in.tend(in.warnOfStore, func(k *upkeep.Keeper) (*upkeep.Report, error) { return k.Stats(in.ctx) })
}

func runStoreList(in *invocation) error {
	k, err := in.keeper(false, in.warnOfStore)
	if err != nil {
		return err
	}
	return k.List(in.ctx, in.stdout, in.json())
}

func runStoreCheck(in *invocation) error {
	check := upkeep.Check{Prove: in.flags.Bool("prove"), Repair: in.flags.Bool("repair")}
	return in.tend(in.warnUnlessDamage, func(k *upkeep.Keeper) (*upkeep.Report, error) { return k.Check(in.ctx, check) })
}

func runStoreCompact(in *invocation) error {
	return in.tend(in.warnUnlessDamage, func(k *upkeep.Keeper) (*upkeep.Report, error) { return k.Compact(in.ctx) })
}

func runStoreForget(in *invocation) error {
	item, err := in.soleItem()
	if err != nil {
		return err
	}
	return in.tend(in.warnUnlessOfEntry, func(k *upkeep.Keeper) (*upkeep.Report, error) {
		return k.Forget(in.ctx, item.Position(), in.flags.Bool("related"))
	})
}

func runStoreImport(in *invocation) error {
	k, err := in.keeper(true, in.warnUnlessOfEntry)
	if err != nil {
		return err
	}
	return in.printUpkeep(k.Import(in.ctx, in.reader(), reading.Names(in.args)))
}

func runStoreExport(in *invocation) error {
	if len(in.args) != 1 {
		return usageErrorf("store export needs one FILE, or - for standard output")
	}
	path := in.args[0]
	if path == stdoutName && in.toTerminal {
		return usageErrorf("an export is not text: send it to a file or a pipe")
	}
	if old, err := os.Stat(path); err == nil && old.Size() > 0 && in.storeFlag != "" && upkeep.Absent(in.storeFlag) {
		return fmt.Errorf("there is no store at %s, so %s is left as it is", in.storeFlag, path)
	}
	k, err := in.keeper(false, in.warnOfStore)
	switch {
	case err != nil:
		return err
	case path == stdoutName:
		_, err := k.Store.Export(in.ctx, in.stdout)
		return err
	}
	return in.printUpkeep(k.Export(in.ctx, path))
}
