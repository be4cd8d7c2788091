package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

func runStoreImport(in *invocation) error {
	s, err := in.tendStore(in.warnOfStore)
	if err != nil {
		return err
	}
	counts, err := in.importFiles(s)
	if contradiction, ok := errors.AsType[*store.ContradictionError](err); ok {
		err = fmt.Errorf("%w, in the position\n  %s", err, notation.FormatPosition(contradiction.Position))
	}
	if err != nil {
		return fmt.Errorf("nothing was imported: %w", err)
	}
	if !in.json() {
		_, err = fmt.Fprintf(in.stdout, "Imported %s: %s new, %s improved, %s already known.\n",
			entryCount(counts.Added+counts.Improved+counts.Unchanged),
			render.Count(counts.Added), render.Count(counts.Improved), render.Count(counts.Unchanged))
		return err
	}
	var record render.Record
	record.String("store", s.dir)
	record.Int("added", counts.Added)
	record.Int("improved", counts.Improved)
	record.Int("unchanged", counts.Unchanged)
	return in.printRecord(&record)
}

func (in *invocation) importFiles(s tendedStore) (store.Imported, error) {
	var sources []store.Source
	for _, name := range in.fileNames() {
		file, err := in.openFile(name)
		if err != nil {
			return store.Imported{}, err
		}
		in.atExit(func() { _ = file.Close() })
		source, err := importSource(in.ctx, strings.TrimSuffix(placeOf(name, 0), ": "), bufio.NewReader(file))
		if err != nil {
			return store.Imported{}, err
		}
		sources = append(sources, source)
	}
	return s.Import(in.ctx, sources...)
}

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
	cert, err := certificate.Load(text)
	if err != nil {
		return source, fmt.Errorf("%s: %w", name, err)
	}
	var entries []store.Entry
	for position, proved := range cert.Proofs {
		entries = append(entries, store.Entry{Position: position, Proof: proved})
	}
	return store.FromProofs(name, entries)
}
