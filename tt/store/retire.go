package store

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// retire takes a sealed journal or a segment out of the store. Where it cannot go
// yet, because another run has it open, an empty file marks it as gone.
func retire(dir, name string) error {
	if discard(dir, name) == nil {
		return nil
	}
	return writeFile(filepath.Join(dir, retiredPrefix+name), nil)
}

// discard removes a file or a segment, so that nobody ever sees half of it.
func discard(dir, name string) error {
	scratch := filepath.Join(dir, uniqueName(scratchPrefix))
	if err := files.rename(filepath.Join(dir, name), scratch); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_ = files.remove(scratch) // What stays goes with the next merge.
	return nil
}

// listLive is list without what is retired, or in without.
func listLive(dir, prefix string, without []string) ([]string, error) {
	all, err := list(dir, "")
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		_, retired := slices.BinarySearch(all, retiredPrefix+name)
		return !strings.HasPrefix(name, prefix) || retired || slices.Contains(without, name)
	}), err
}

// removeRetired needs no lock. Each run calls it when it lets go of a segment, so the last one succeeds.
func removeRetired(dir string) {
	marks, _ := list(dir, retiredPrefix)
	for _, mark := range marks {
		name := strings.TrimPrefix(mark, retiredPrefix)
		if (strings.HasPrefix(name, segmentPrefix) || strings.HasPrefix(name, sealedPrefix)) && discard(dir, name) == nil {
			_ = files.remove(filepath.Join(dir, mark))
		}
	}
}

// removeScratch clears away what a killed merge left behind. The caller holds the lock.
func removeScratch(dir string) {
	names, _ := list(dir, scratchPrefix)
	for _, name := range names {
		_ = files.remove(filepath.Join(dir, name))
	}
}
