package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/urfave/cli/v2"
)

func probeCommands() []command {
	leaf := command{name: "leaf", args: "WORD...", run: func(*invocation) error { return nil }, flags: []cli.Flag{
		&cli.IntFlag{Name: "count"}, &cli.Uint64Flag{Name: "seed"}, &cli.BoolFlag{Name: "check"}, &cli.StringFlag{Name: "out", Aliases: []string{"o"}},
	}}
	return []command{{name: "group", subcommands: []command{leaf}}}
}

func TestCommandLineIsPutInOrder(t *testing.T) {
	for _, test := range []struct{ words, flags, args string }{
		{"group leaf a --count 3 b --check", "--count=3 --check=true", "a b"},
		{"--count 3 group --json leaf a", "--count=3 --json=true", "a"},
		{"--out group group leaf", "--out=group", ""},
		{"group leaf -o - -count=-2", "--out=- --count=-2", ""},
		{"group leaf --count 010 --seed 1e3", "--count=10 --seed=1000", ""},
		{"group leaf x - original", "", "x - original"},
		{"group leaf -1 -1 4 4", "", "-1 -1 4 4"},
		{"group leaf --x-o---- -xo------", "", "--x-o---- -xo------"},
		{"group leaf -- --check -h", "", "--check -h"},
		{"group leaf help group", "", "help group"},
	} {
		line, err := parseCommandLine(probeCommands(), strings.Fields(test.words))
		flags, args := strings.Join(line.flags, " "), strings.Join(line.args, " ")
		if err != nil || line.help || flags != test.flags || args != test.args || !slices.Equal(line.path, []string{"group", "leaf"}) {
			t.Errorf("%s: path %q, flags %q, args %q, error %v", test.words, line.path, flags, args, err)
		}
	}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	for words, message := range map[string]string{
		"":                                "no command given",
		"movse start":                     "did you mean moves?",
		"5-5 5-1":                         "did you mean eval?",
		"help nothing":                    `unknown command "nothing"`,
		"completion":                      "needs one of: bash",
		"version extra":                   "takes no arguments",
		"version --json":                  "no JSON output",
		"moves start --rule standard":     "did you mean --rules?",
		"moves start --rules":             "--rules needs a value",
		"moves start --rules --json":      "--rules needs a value",
		"moves start --rules chess":       "use one of original",
		"moves start --notation chess":    "chess",
		"moves start --format xml":        "one of text, json",
		"moves start --json=maybe":        "takes no value",
		"moves start --json --format=txt": "one of text, json",
		"moves --json --format text 5-5":  "different things",
		"moves start --time 2":            "with its unit",
		"moves start --time 0s":           "more than 0",
		"moves start --time -1s":          "negative",
		"moves start --nodes 0":           "more than 0",
		"moves start --nodes 0x10":        "whole number",
		"moves start --nodes 1e30":        "too large",
		"moves start --threads 0":         "from 1 to",
		"moves start --hash 64":           "give the unit",
		"moves start --hash lots":         "a size such as",
		"moves start --store=":            "must name a path",
		"perft start":                     "needs --depth",
		"perft start --depth -1":          "whole number",
		"perft start --depth 82":          "from 0 to 81",
	} {
		if got := runProgram(t, strings.Fields(words)...).wantStatus(exitUsage).wantStderr(message); got.stdout != "" {
			t.Errorf("%s wrote to stdout: %s", words, got.stdout)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{
		"1048576": 1 << 20, "512MiB": 512 << 20, "512mb": 512 << 20, "512M": 512 << 20, "1.5 GiB": 3 << 29, "010k": 10 << 10, "2T": 2 << 40,
	} {
		if got, err := parseSize(text); got != want || err != nil {
			t.Errorf("%s: got %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "MiB", "-1GiB", "1XB", "NaN", "InfG", "NaN MiB", "Inf MiB", "0x1p20", "1e30GiB", "1,5GiB"} {
		if got, err := parseSize(text); err == nil {
			t.Errorf("%q was read as %d", text, got)
		}
	}
}

func TestParseDuration(t *testing.T) {
	if got, err := parseTimeLimit("1m30s"); got != 90*time.Second || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}
