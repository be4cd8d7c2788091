package notation

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// sample returns a file of other people's, from the directory that UTTT_SAMPLES names.
func sample(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("UTTT_SAMPLES")
	if dir == "" {
		t.Skip("UTTT_SAMPLES is not set")
	}
	return readFile(t, filepath.Join(dir, name))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func tsvRows(text string) [][]string {
	var rows [][]string
	for line := range strings.Lines(text) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows
}

var sampleCount = regexp.MustCompile(`(\d+) (?:opening|finished|positions|win-in|endgame)|\((\d+)\)`)

func TestSamplesReadAsTheirIndexSays(t *testing.T) {
	for _, row := range tsvRows(sample(t, "index.tsv"))[1:] {
		name, notation, rules, holds, want := row[0], row[2], row[3], row[4], row[5]
		t.Run(name, func(t *testing.T) {
			var opts Options
			if Notation(notation).writer().rules == nil && notation != "native" {
				given, _ := game.ParseRules(rules)
				opts.Rules = &given
			}
			items := readAll(sample(t, name), opts)
			count := 1
			if match := sampleCount.FindStringSubmatch(holds); match != nil {
				count, _ = strconv.Atoi(match[1] + match[2])
			}
			if len(items) != count {
				t.Fatalf("read %d items, want %d", len(items), count)
			}
			for i, item := range items {
				impossible := strings.Contains(holds, "no. "+strconv.Itoa(i+1)+" (impossible")
				if item.Err != nil || item.Notation != Notation(notation) || (len(item.Warnings) > 0) != impossible {
					t.Errorf("item %d: notation %s, error %v, warnings %q", i+1, item.Notation, item.Err, item.Warnings)
				}
			}
			item := items[0]
			if strings.Contains(holds, "expected is the last") {
				item = items[count-1]
			}
			if got := FormatPosition(item.Position()); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestMotorsPerftStringsHaveTheirCounts(t *testing.T) {
	for _, row := range tsvRows(sample(t, "motors/perft.tsv")) {
		item := mustParse(t, row[0], Options{})
		const depth = 3
		got, err := game.Perft(context.Background(), item.Position(), depth)
		if want := strings.Fields(row[1])[depth]; err != nil || strconv.FormatUint(got, 10) != want {
			t.Errorf("%s: perft %d, %v; want %s", row[0], got, err, want)
		}
	}
}

func TestRulesCases(t *testing.T) {
	for _, row := range tsvRows(readFile(t, "../positions/cases/rules.tsv"))[1:] {
		name, position, move, after, status, legal := row[0], row[1], row[2], row[3], row[4], row[5]
		if got := FormatPosition(mustParse(t, position, Options{}).Start); got != position {
			t.Errorf("%s is written back as %s", position, got)
		}
		item := mustParse(t, position+" "+move, Options{})
		p := item.Position()
		var moves []string
		for _, m := range p.Moves() {
			moves = append(moves, Native.FormatMove(p, m))
		}
		if FormatPosition(p) != after || p.Status().String() != status || strings.Join(moves, " ") != legal {
			t.Errorf("%s: %s then %s gives %s, %s, %v", name, position, move, FormatPosition(p), p.Status(), moves)
		}
	}
}
