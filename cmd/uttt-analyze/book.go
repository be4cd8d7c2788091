package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/book/listing"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func bookCommand() command {
	return command{
		name:    "book",
		args:    "[POSITION|FILE]",
		summary: "List the opening book's moves, best first, or grow a book",
		details: "With no position it starts where the book does. The values are estimates, unless a certificate proves them. " +
			"--format tsv has a row for each position, for a bot.",
		examples: []string{
			"uttt-analyze book --rules standard",
			"uttt-analyze book 5-5 --rules codingame --depth 3 --top 2",
			"uttt-analyze book --rules codingame --format tsv --mirrors",
		},
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "depth", Usage: "show a tree of `N` plies (default: 1; the whole book for tsv)"},
			&cli.StringFlag{Name: "top", Usage: "keep the best `N` moves of each position", DefaultText: "all"},
			&cli.BoolFlag{Name: "mirrors", Usage: "in tsv, give each mirror image of a position a row too"},
			&cli.StringFlag{Name: "book", Usage: "list the book in this `FILE` in place of the built-in one"},
			&cli.BoolFlag{Name: "no-book", Hidden: true},
		}, positionFlags()...),
		uses:        usesInput | usesBook,
		formats:     []string{formatText, formatJSON, batch.TSV},
		run:         runBook,
		subcommands: []command{bookBuildCommand()},
	}
}

func runBook(in *invocation) error {
	usualDepth := 1
	if in.format == batch.TSV {
		usualDepth = 0
	}
	depth, depthErr := in.positiveFlag("depth", usualDepth, 1<<30)
	top, topErr := in.positiveFlag("top", 0, game.MaxPlies)
	if err := cmp.Or(depthErr, topErr); err != nil {
		return err
	}
	if len(in.args) == 0 {
		root := game.Start(in.rules)
		if in.library.Own != nil {
			root = in.library.Own.Root()
		}
		in.args = []string{notation.FormatPosition(root)}
	}
	shown, table := listing.Listing{Own: in.library.Own, Depth: depth, Top: top}, listing.TSV{To: in.stdout, Mirrors: in.flags.Bool("mirrors")}
	return in.eachItem(func(item *inputItem) (err error) {
		switch tree := shown.Tree(item.Position()); in.format {
		case batch.TSV:
			return table.Write(tree)
		case formatJSON:
			_, err = in.stdout.Write(tree.JSON())
			return err
		default:
			return in.printBlock(tree.Text(in.reportOn(item)))
		}
	})
}

// openLibrary reads --book and --no-book. A book of one's own brings its rules, unless --rules is given.
func (in *invocation) openLibrary() error {
	path, err := flagValue(in, "book", parsePath)
	if in.library.Closed = in.flags.Bool("no-book"); err != nil || path == "" {
		return err
	} else if in.library.Closed {
		return usageErrorf("--book and --no-book ask for different things")
	}
	if in.library.Own, err = book.Open(path); err != nil {
		return err
	}
	root := in.library.Own.Root()
	if in.rulesGiven && in.rules != root.Rules() {
		return usageErrorf("%s is a book for %s rules, and --rules says %s", path, root.Rules(), in.rules)
	}
	in.rules = root.Rules()
	return nil
}
