package upkeep

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/certify"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// Import merges exports and certificates into the store, all or none. A certificate
// that verifies overrules the records that it shows to be false.
func (k *Keeper) Import(ctx context.Context, files *input.Reader, names []string) (*Report, error) {
	i := importer{audit: k.newAudit(RelatedTime), overruled: map[packed]bool{}, bolder: map[packed]candidate{}}
	counts, err := i.run(ctx, files, names)
	if err != nil {
		return nil, fmt.Errorf("nothing was imported: %w", NamePosition(err))
	}
	r := k.newReport()
	r.count("added", counts.Added)
	r.count("improved", counts.Improved)
	r.count("unchanged", counts.Unchanged)
	r.falsehoods("Overruled", "overruled", i.refuted)
	r.doubtful(len(i.doubtful))
	r.linef("Imported %s: %s new, %s improved, %s already known.", entryCount(counts.Added+counts.Improved+counts.Unchanged),
		render.Count(counts.Added), render.Count(counts.Improved), render.Count(counts.Unchanged))
	return r, nil
}

type importer struct {
	*audit
	overruled map[packed]bool
	// bolder holds the certificates' own positions, where the store claims more than they do.
	bolder   map[packed]candidate
	doubtful []game.Position
}

func (i *importer) run(ctx context.Context, files *input.Reader, names []string) (_ store.Imported, err error) {
	var sources []store.Source
	for _, name := range names {
		file, err := files.Open(name)
		if err != nil {
			return store.Imported{}, err
		}
		defer file.Close()
		source, err := i.read(ctx, strings.TrimSuffix(input.Place(name, 0), ": "), bufio.NewReader(file))
		if err != nil {
			return store.Imported{}, err
		}
		sources = append(sources, source)
	}
	maps.DeleteFunc(i.bolder, func(at packed, _ candidate) bool { return i.overruled[at] })
	if _, err = i.prove(ctx, slices.Collect(maps.Values(i.bolder))); err == nil {
		i.doubtful, err = i.proveRelated(ctx, positionsOf(i.refuted))
	}
	if err != nil {
		return store.Imported{}, err
	}
	return i.Store.Overrule(ctx, append(positionsOf(i.refuted), i.doubtful...), sources...)
}

// read takes an export, or a certificate that verifies.
func (i *importer) read(ctx context.Context, name string, file *bufio.Reader) (store.Source, error) {
	source, err := store.FromExport(name, file)
	if !errors.Is(err, store.ErrNotExport) {
		return source, err
	}
	text := bufio.NewReader(certify.TextOf(ctx, file))
	if first, _ := text.Peek(len(verify.Magic)); string(first) != verify.Magic {
		return source, fmt.Errorf("%w, nor a certificate", err)
	}
	var stored []packed
	cert, err := certificate.LoadVisiting(text, func(p game.Position) {
		if ctx.Err() == nil && len(i.Store.Claims(p)) > 0 {
			stored = append(stored, pack(p))
		}
	})
	if err != nil {
		return source, fmt.Errorf("%s: %w", name, err)
	}
	i.compare(name, cert, stored)
	var entries []store.Entry
	for position, proved := range cert.Proofs {
		entries = append(entries, store.Entry{Position: position, Proof: proved})
	}
	return store.FromProofs(name, entries)
}

// compare holds the records of a certificate's positions against it.
func (i *importer) compare(name string, cert *certificate.Loaded, stored []packed) {
	root := pack(cert.Position)
	i.named[root] = cert.Position
	for _, at := range append([]packed{root}, stored...) {
		p := i.position(at)
		if f, found := overrule(p, i.Store.Claims(p), cert.Bounds(p), name); found && !i.overruled[at] {
			i.overruled[at], i.refuted = true, append(i.refuted, f)
		}
	}
	// A certificate's win need not be the quickest, so only a search can refute a quicker one.
	proved := cert.Bounds(cert.Position)
	if kept, ok := i.Store.Proof(cert.Position); ok && kept.Bounds.Merge(proved) != proved {
		i.bolder[root] = candidate{packed: root, nodes: kept.Nodes}
	}
}

// overrule finds a claim that contradicts the certificate, or else another claim,
// which would keep the certificate's own proof out of use.
func overrule(p game.Position, claims []solver.Bounds, proved solver.Bounds, name string) (falsehood, bool) {
	if at := slices.IndexFunc(claims, func(claim solver.Bounds) bool { return !claim.Merge(proved).Valid() }); at >= 0 {
		return falsehood{p, claims[at], name + " proves " + boundsWords(proved)}, true
	}
	together := solver.Unbounded()
	for _, claim := range claims {
		if !together.Merge(claim).Valid() {
			return falsehood{p, together, "also as " + boundsWords(claim)}, true
		}
		together = together.Merge(claim)
	}
	return falsehood{}, false
}
