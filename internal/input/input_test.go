package input

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const (
	threeFields = "........./........./........./........./..x....../........./........./........./......... o 3"
	native      = threeFields + " original"
)

func readRows(text string, opts notation.Options) []Item {
	return slices.Collect((&Reader{Notation: opts}).Text(context.Background(), "in", strings.NewReader(text)))
}

func TestRows(t *testing.T) {
	const bad = "bad"
	codinGame := game.CodinGame
	tests := []struct {
		name, text string
		opts       notation.Options
		want       []string
	}{
		{name: "lines", text: "# all\n" + native + "\n\n5-3 9-9\n" + threeFields, want: []string{native, bad, threeFields + " standard"}},
		{name: "game file", text: "[Rules \"standard\"]\n\n1. 5-3 *\n", want: []string{threeFields + " standard"}},
		{name: "any case", text: "Openings\nPOSITION;Id\n" + strings.ToUpper(native) + ";1\n", want: []string{native}},
		{name: "guarded moves", text: "position,id\n'5-3,1\n,2\n", want: []string{native, bad}},
		{name: "rules column", text: "position,Rules\n5-3,Standard\n" + threeFields + ",original\n5-3,\n5-3,chess\n", want: []string{threeFields + " standard", native, native, bad}},
		{name: "chosen rules", text: "position,rules\n5-3,standard\n", opts: notation.Options{Rules: &codinGame}, want: []string{threeFields + " codingame"}},
		{name: "JSON", text: `[{"Position":["5-3"]},{"fen":"5-3"}]`, want: []string{native, bad}},
		{name: "replay", text: `{"frames":[{"agentId":-1},{"agentId":0,"stdout":"3 5\n"}]}`, want: []string{threeFields + " codingame"}},
	}
	for _, test := range tests {
		var got []string
		for _, row := range readRows(test.text, test.opts) {
			if row.Err != nil {
				got = append(got, bad)
			} else {
				got = append(got, notation.FormatPosition(row.Position()))
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTableWithoutTheColumnSaysSo(t *testing.T) {
	rows := readRows("id,fen\na,"+native+"\n", notation.Options{})
	if len(rows) == 0 || rows[0].Err == nil || !strings.Contains(rows[0].Err.Error(), "header with a position column") {
		t.Errorf("got %+v", rows)
	}
}

func TestTypedMovesAreAnsweredLineByLine(t *testing.T) {
	reader, writer := io.Pipe()
	defer writer.Close()
	go func() { _, _ = io.WriteString(writer, "5-3\n") }()
	for row := range (&Reader{Batch: true, OpenStdin: func() io.Reader { return reader }}).Args(t.Context(), nil) {
		if row.Err != nil || notation.FormatPosition(row.Position()) != native {
			t.Errorf("got %+v", row)
		}
		break
	}
}

func TestMistypedFileIsToldFromABrokenPosition(t *testing.T) {
	for word, want := range map[string]bool{
		"game.pgn": true, "games/monday": true, "./missing": true, `C:\Games\a.txt`: true,
		"C/NE": false, "1.e5": false, "1.B2c3": false, "12.NE": false, "1/2-1/2": false, "..x.o.xoo": false, "..x.o.xoo/x.o": false,
		threeFields[:89] + "abc": false, "https://uttt.ai/init?actions=x38": false,
	} {
		if looksLikePath(word) != want {
			t.Errorf("%s: want %v", word, want)
		}
	}
}
