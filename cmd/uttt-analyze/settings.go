package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	maxThreads    = 1024
	minHashBytes  = 1 << 20
	minStoreBytes = 1 << 20
)

// settings holds the shared flags, checked. A number that was not given is zero.
type settings struct {
	// rules is --rules if rulesGiven, else UTTT_RULES, else the original rules.
	rules      game.Rules
	rulesGiven bool
	notation   notation.Notation
	// format is one of the command's formats.
	format     string
	limits     solver.Limits
	threads    int
	hashBytes  int64
	storeFlag  string
	storeLimit int64
	noStore    bool
}

func (s *settings) json() bool { return s.format == formatJSON }

func (s *settings) threadCount() int { return cmp.Or(s.threads, runtime.GOMAXPROCS(0)) }

// limited reports whether --time, --nodes or --depth was given.
func (s *settings) limited() bool { return s.limits != solver.Limits{} }

func readSettings(flags *cli.Context, c *command, getenv func(string) string) (settings, error) {
	s := settings{format: c.outputFormats()[0], rulesGiven: flags.IsSet("rules"), noStore: flags.Bool("no-store")}
	// A command that does not search, such as perft, may count from depth 0.
	minDepth := 0
	if c.uses&(usesLimits|usesSolver) != 0 {
		minDepth = 1
	}
	readers := []struct {
		flag string
		read func(text string) error
	}{
		{"rules", func(text string) (err error) { s.rules, err = game.ParseRules(text); return err }},
		{"notation", func(text string) (err error) { s.notation, err = notation.Named(text); return err }},
		{"format", func(text string) (err error) { s.format, err = parseChoice(text, c.outputFormats()); return err }},
		{"time", func(text string) (err error) { s.limits.Time, err = parseTimeLimit(text); return err }},
		{"nodes", func(text string) (err error) { s.limits.Nodes, err = parsePositiveCount(text); return err }},
		{"depth", func(text string) (err error) { s.limits.Depth, err = parseDepth(text, minDepth); return err }},
		{"threads", func(text string) (err error) { s.threads, err = parseBetween(text, 1, maxThreads); return err }},
		{"hash", func(text string) (err error) { s.hashBytes, err = parseSizeFrom(text, minHashBytes); return err }},
		{"store", func(text string) (err error) { s.storeFlag, err = parsePath(text); return err }},
		{"store-limit", func(text string) (err error) { s.storeLimit, err = parseSizeFrom(text, minStoreBytes); return err }},
	}
	for _, reader := range readers {
		if !flags.IsSet(reader.flag) {
			continue
		}
		text := flags.String(reader.flag)
		if err := reader.read(text); err != nil {
			if strings.Contains(err.Error(), fmt.Sprintf("%q", text)) {
				return s, usageErrorf("--%s: %w", reader.flag, err)
			}
			return s, usageErrorf("--%s %q: %w", reader.flag, text, err)
		}
	}
	return s, errors.Join(s.readJSONFlag(flags, c), s.readDefaultRules(c, getenv))
}

func (s *settings) readJSONFlag(flags *cli.Context, c *command) error {
	switch {
	case !flags.Bool("json"):
		return nil
	case !slices.Contains(c.outputFormats(), formatJSON):
		return usageErrorf("%s has no JSON output", c.name)
	case flags.IsSet("format") && s.format != formatJSON:
		return usageErrorf("--json and --format %s ask for different things", s.format)
	}
	s.format = formatJSON
	return nil
}

func (s *settings) readDefaultRules(c *command, getenv func(string) string) (err error) {
	name := strings.TrimSpace(getenv("UTTT_RULES"))
	if s.rulesGiven || name == "" || c.uses&usesRules == 0 {
		return nil
	}
	if s.rules, err = game.ParseRules(name); err != nil {
		return usageErrorf("UTTT_RULES: %w", err)
	}
	return nil
}
