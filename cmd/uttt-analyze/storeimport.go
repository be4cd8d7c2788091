package main

import (
	"bufio"

	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// importSource tells what kind of file store import was given. After
// store.ErrNotExport nothing of the file has been consumed, so any other kind
// can be read from it and turned into a source by store.FromProofs.
func importSource(name string, file *bufio.Reader) (store.Source, error) {
	return store.FromExport(name, file)
}
