package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

func storeCommand() command {
	return command{
		name:    "store",
		summary: "Look after the store of proofs",
		details: "These commands are safe while searches use the store.",
		subcommands: []command{{
			name:     "stats",
			summary:  "Show where the store is, its entries and its size",
			examples: []string{"uttt-analyze store stats --json"},
			uses:     usesStore,
			run:      runStoreStats,
		}, {
			name:     "check",
			summary:  "Read every entry, and name what is damaged",
			details:  "The exit status is 1 if damage is found and not repaired.",
			examples: []string{"uttt-analyze store check", "uttt-analyze store check --repair"},
			flags:    []cli.Flag{&cli.BoolFlag{Name: "repair", Aliases: []string{"drop"}, Usage: "drop what is damaged, and keep every intact entry"}},
			uses:     usesStore,
			run:      runStoreCheck,
		}, {
			name:     "compact",
			summary:  "Rewrite the store in the least room, within --store-limit",
			examples: []string{"uttt-analyze store compact"},
			uses:     usesStore,
			run:      runStoreCompact,
		}, {
			name:     "export",
			args:     "FILE",
			summary:  "Write the whole store to one file",
			details:  "The file is versioned and checksummed, and any later release can import it. - is standard output.",
			examples: []string{"uttt-analyze store export backup.uttt"},
			uses:     usesStore,
			run:      runStoreExport,
		}, {
			name:     "import",
			args:     "FILE...",
			summary:  "Merge exports and certificates into the store",
			details:  "A certificate is verified first. Of two bounds the tighter is kept. If a file is damaged, or two proofs contradict each other, nothing is imported.",
			examples: []string{"uttt-analyze store export - | uttt-analyze store import - --store copy"},
			uses:     usesStore,
			run:      runStoreImport,
		}},
	}
}

// tendedStore is a store that a store command has open.
type tendedStore struct {
	*store.Store
	dir string
}

// tendStore opens the store. Unlike a search, a store command cannot go on without it.
func (in *invocation) tendStore(warn func(error)) (tendedStore, error) {
	if in.noStore {
		return tendedStore{}, usageErrorf("the store commands cannot take --no-store")
	}
	dir, err := in.storeDir()
	if err != nil {
		return tendedStore{}, err
	}
	opened, err := in.openStore(warn)
	return tendedStore{opened, dir}, err
}

// tendExistingStore warns of a missing --store, which is likely to be a slip. The user's
// usual store, UTTT_STORE included, is only empty until a search has made it.
func (in *invocation) tendExistingStore(warn func(error)) (tendedStore, error) {
	if in.storeFlag != "" && !in.noStore {
		if _, err := os.Stat(in.storeFlag); errors.Is(err, fs.ErrNotExist) {
			in.warnf("there is no store at %s, so this is a new, empty one", in.storeFlag)
		}
	}
	return in.tendStore(warn)
}

func (in *invocation) warnOfStore(err error) { in.warnf("%v", err) }

// printStoreResult prints the text, or with --json the store's figures and any further fields.
func (in *invocation) printStoreResult(s tendedStore, stats store.Stats, text string, more func(*render.Record)) error {
	if !in.json() {
		_, err := io.WriteString(in.stdout, render.SafeLines(text))
		return err
	}
	var record render.Record
	record.String("store", s.dir)
	record.Int("entries", stats.Entries())
	record.Int("proofs", stats.Proofs)
	record.Int("estimates", stats.Estimates)
	record.Uint("bytes", uint64(stats.Bytes))
	record.Uint("limit", uint64(stats.Limit))
	if more != nil {
		more(&record)
	}
	return in.printRecord(&record)
}

func entryCount(n int) string { return render.Plural(n, "entry", "entries") }

func storeSize(bytes int64) string { return humanize.IBytes(uint64(bytes)) }

func runStoreStats(in *invocation) error {
	s, err := in.tendExistingStore(in.warnOfStore)
	if err != nil {
		return err
	}
	stats, err := s.Stats(in.ctx)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("Store    %s\nEntries  %s (%s, %s)\nSize     %s of at most %s\n", s.dir,
		render.Count(stats.Entries()), render.Plural(stats.Proofs, "proof", "proofs"),
		render.Plural(stats.Estimates, "estimate", "estimates"), storeSize(stats.Bytes), storeSize(stats.Limit))
	return in.printStoreResult(s, stats, text, nil)
}

func runStoreExport(in *invocation) error {
	if len(in.args) != 1 {
		return usageErrorf("store export needs one FILE, or - for standard output")
	}
	s, err := in.tendExistingStore(in.warnOfStore)
	if err != nil {
		return err
	}
	name := in.args[0]
	if name == stdinName {
		if in.toTerminal {
			return usageErrorf("an export is not text: send it to a file or a pipe")
		}
		_, err := s.Export(in.ctx, in.stdout)
		return err
	}
	var stats store.Stats
	err = atomicfile.Write(name, func(file io.Writer) (err error) {
		stats, err = s.Export(in.ctx, file)
		return err
	})
	if err != nil {
		return err
	}
	text := fmt.Sprintf("Exported %s to %s.\n", entryCount(stats.Entries()), name)
	return in.printStoreResult(s, stats, text, func(record *render.Record) { record.String("file", name) })
}
