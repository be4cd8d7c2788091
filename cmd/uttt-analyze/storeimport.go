package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/internal/proof"
	"github.com/uttt-analyze/uttt-analyze/internal/textio"
	"github.com/uttt-analyze/uttt-analyze/internal/verify"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// importSource reads a file for store import: an export, or a certificate that verifies.
func importSource(ctx context.Context, name string, file *bufio.Reader) (store.Source, error) {
	source, err := store.FromExport(name, file)
	if !errors.Is(err, store.ErrNotExport) {
		return source, err
	}
	text := bufio.NewReader(textio.NewReader(readerUntil{ctx, file}))
	if first, _ := text.Peek(len(verify.Magic)); string(first) != verify.Magic {
		return source, fmt.Errorf("%w, nor a certificate", err)
	}
	certificate, err := proof.Load(text)
	if err != nil {
		return source, fmt.Errorf("%s: %w", name, err)
	}
	var entries []store.Entry
	for position, proved := range certificate.Proofs {
		entries = append(entries, store.Entry{Position: position, Proof: proved})
	}
	return store.FromProofs(name, entries)
}
