package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/upkeep"
)

func storeCommand() command {
	relatedFlags := reprovingFlags("related entries", upkeep.RelatedTime.String())
	return command{
		name:    "store",
		summary: "Look after the store of proofs",
		details: "These commands are safe while searches use the store.",
		subcommands: []command{{
			name:     "stats",
			summary:  "Show where the store is, its entries, its size and its bookmarks",
			examples: []string{"uttt-analyze store stats --json"},
			uses:     usesStore,
			run:      runStoreStats,
		}, {
			name:     "list",
			summary:  "List the entries and the bookmarks",
			details:  "An entry stands for all the mirror images of its position, and is shown in one of them.",
			examples: []string{"uttt-analyze store list"},
			uses:     usesStore,
			run:      runStoreList,
		}, {
			name:     "check",
			summary:  "Read every entry, and name what is damaged or false",
			details:  "Only --prove finds an entry that is intact but false. The exit status is 1 if anything is found and not repaired.",
			examples: []string{"uttt-analyze store check", "uttt-analyze store check --prove --time 1m --repair"},
			flags: append([]cli.Flag{
				&cli.BoolFlag{Name: "repair", Aliases: []string{"drop"}, Usage: "drop what is damaged or false, and keep every sound entry"},
				&cli.BoolFlag{Name: "prove", Usage: "prove the entries again without the store, cheapest first"},
			}, reprovingFlags("entries", "no limit")...),
			uses: usesStore,
			run:  runStoreCheck,
		}, {
			name:     "forget",
			args:     "POSITION",
			summary:  "Drop a position's records",
			details:  "Entries that may rest on them are proved again, and dropped if they are false. With a proof go all bookmarks, as any may hold a copy.",
			examples: []string{`uttt-analyze store forget "5-5 5-1" --rules standard`},
			flags: slices.Concat([]cli.Flag{
				&cli.BoolFlag{Name: "related", Usage: "also drop the related entries that are not proved again in time"},
			}, positionFlags(), relatedFlags),
			uses: usesInput | usesStore,
			run:  runStoreForget,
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
			details:  "A certificate is verified first, and overrules what the store has wrong. Of two bounds the tighter is kept. If a file is damaged, or an export contradicts another proof, nothing is imported.",
			examples: []string{"uttt-analyze store export - | uttt-analyze store import - --store copy"},
			flags:    relatedFlags,
			uses:     usesStore,
			run:      runStoreImport,
		}},
	}
}

// reprovingFlags bound the searches of a store command, which never use the store.
func reprovingFlags(what, defaultTime string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "time", Usage: "prove " + what + " again for at most this `DURATION` in all", DefaultText: defaultTime},
		&cli.StringFlag{Name: "threads", Usage: "search on `N` threads", DefaultText: "all cores"},
		&cli.StringFlag{Name: "hash", Usage: "let the table in memory grow to this `SIZE`", DefaultText: "512MiB"},
	}
}
