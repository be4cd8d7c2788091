package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

const (
	formatText = "text"
	formatJSON = "json"
)

// flagGroup is a set of shared flags that belong together.
type flagGroup uint8

const (
	usesRules    flagGroup = 1 << iota // --rules
	usesNotation                       // --notation
	usesLimits                         // --time, --nodes, --depth
	usesSolver                         // --threads, --hash, --no-store
	usesStore                          // --store, --store-limit
	usesBook                           // --book, --no-book

	usesInput  = usesRules | usesNotation
	usesSearch = usesLimits | usesSolver | usesStore
)

// sharedFlags returns the flags that every command accepts. The word between
// backquotes names the value in the help.
func (c *command) sharedFlags() []cli.Flag {
	text := func(group flagGroup, name, usage string) cli.Flag {
		return &cli.StringFlag{Name: name, Usage: usage, Hidden: c.uses&group == 0}
	}
	formats := c.outputFormats()
	return []cli.Flag{
		text(usesRules, "rules", "the `RULES`: original, original-both, standard, standard-both or codingame (default: what the input says, else $UTTT_RULES, else original)"),
		text(usesNotation, "notation", "read the input as this `NOTATION` (default: detected)"),
		&cli.StringFlag{Name: "format", Usage: "output `FORMAT`: " + strings.Join(formats, ", "), DefaultText: formats[0], Hidden: len(formats) == 1},
		&cli.BoolFlag{Name: "json", Usage: "the same as --format json: one object a line", Hidden: !slices.Contains(formats, formatJSON)},
		text(usesLimits, "time", "search each position for at most this `DURATION`, such as 2s or 500ms"),
		text(usesLimits, "nodes", "search at most `N` nodes for each position"),
		text(usesLimits, "depth", "look at most `N` plies ahead"),
		text(usesSolver, "threads", "search on `N` threads (default: all cores)"),
		text(usesSolver, "hash", "let the table in memory grow to this `SIZE` (default: 512MiB)"),
		text(usesStore, "store", "keep costly results in `DIR` (default: $UTTT_STORE, else the user's data directory)"),
		text(usesStore, "store-limit", "drop the cheapest proofs when the store outgrows this `SIZE` (default: 4GiB)"),
		&cli.BoolFlag{Name: "no-store", Usage: "neither read nor write the store", Hidden: c.uses&usesSolver == 0},
		text(usesBook, "book", "look in this book's `FILE` before the built-in one; its rules become the default"),
		&cli.BoolFlag{Name: "no-book", Usage: "use no book of estimates", Hidden: c.uses&usesBook == 0},
	}
}

// allFlags returns the command's own flags, then the shared ones.
func (c *command) allFlags() []cli.Flag {
	flags := slices.Clone(c.flags)
	for _, shared := range c.sharedFlags() {
		if findFlag(c.flags, shared.Names()[0]) == nil {
			flags = append(flags, shared)
		}
	}
	return flags
}

// visibleFlags returns the flags that help and completion offer.
func (c *command) visibleFlags() []cli.Flag {
	if c.run == nil {
		return nil
	}
	return slices.DeleteFunc(c.allFlags(), func(flag cli.Flag) bool {
		visible, ok := flag.(cli.VisibleFlag)
		return ok && !visible.IsVisible()
	})
}

func findFlag(among []cli.Flag, name string) cli.Flag {
	for _, flag := range among {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

func flagNames(flags []cli.Flag) []string {
	var names []string
	for _, flag := range flags {
		names = append(names, flag.Names()[0])
	}
	return names
}

func takesValue(flag cli.Flag) bool {
	described, ok := flag.(cli.DocGenerationFlag)
	return ok && described.TakesValue()
}
