package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestBookListsTheDistinctMovesBestFirst(t *testing.T) {
	runProgram(t, "book").wantStatus(exitDone).wantStdout("win in at most 43", "1-1 3-3 7-7 9-9", "the book's estimate")
	record := runProgram(t, "book", "--rules", "standard", "--json", "--depth", "2").record()
	moves, last := record["moves"].([]any), 1.0
	if len(moves) != 15 || record["book"] != true {
		t.Fatalf("got %v", record)
	}
	for _, move := range moves {
		m := move.(map[string]any)
		if m["expected"].(float64) > last || m["result"] != "unknown" || m["moves"] == nil {
			t.Errorf("after %v comes %v", last, m)
		}
		last = m["expected"].(float64)
	}
	runProgram(t, "book", wonByX, "--json").wantStatus(exitDone).wantStdout(`"moves":[]`)
	runProgram(t, "book", wonByX).wantStdout("does not have this position")
}

func TestCommandsNameTheBookUnlessToldToSearch(t *testing.T) {
	user := call{env: map[string]string{"UTTT_RULES": "standard"}}
	user.run(t, "eval", "start").wantStdout("from the book, about", "Book")
	user.run(t, "annotate", "5-5").wantStdout("The estimates at ply 1 are the book's.")
	for _, c := range []struct {
		args []string
		want bool
	}{
		{[]string{"eval", "5-5"}, true},
		{[]string{"eval", "5-5", "--nodes", "500"}, false},
		{[]string{"annotate", "5-5"}, true},
		{[]string{"annotate", "5-5", "--nodes", "500"}, false},
	} {
		if out := user.run(t, append(c.args, "--json")...).wantStatus(exitDone).stdout; strings.Contains(out, `"book":true`) != c.want {
			t.Errorf("%q: %s", c.args, out)
		}
	}
}

func TestEngineCanDoWithoutItsBook(t *testing.T) {
	for _, c := range []struct {
		flag, script string
		want         bool
	}{
		{"--no-book=false", "go nodes 500", true},
		{"--no-book=false", "go depth 2", false},
		{"--no-book=false", "setoption name OwnBook value false\ngo nodes 500", false},
		{"--no-book", "go nodes 500", false},
		{"--no-book", "setoption name OwnBook value true\ngo nodes 500", true},
	} {
		out := call{stdin: c.script}.run(t, "engine", "--hash", "1MiB", c.flag).wantStdout("bestmove").stdout
		if strings.Contains(out, "info string book move") != c.want {
			t.Errorf("%s, %q: %s", c.flag, c.script, out)
		}
	}
}

func TestABookOfOnesOwn(t *testing.T) {
	const opening = "2-5 5-2 2-8 8-5 5-8 8-1 1-5 5-4"
	path := filepath.Join(t.TempDir(), "my.book")
	build := []string{"book", "build", "--out", path, "--nodes", "20", "--threads", "1"}
	runProgram(t, append(build, opening, "--rules", "codingame", "--positions", "20")...).wantStatus(exitDone).wantStdout("has 20 positions")
	runProgram(t, append(build, "--positions", "30", "--json")...).wantStdout(`"positions":30,"added":10`)
	runProgram(t, append(build, "start")...).wantStatus(exitFailed).wantStderr("holds a book from")

	runProgram(t, "eval", opening, "--book", path, "--json").wantStdout(`"rules":"codingame"`, `"book":true`)
	runProgram(t, "eval", opening, "--book", path, "--rules", "standard").wantStatus(exitUsage).wantStderr("a book for codingame rules")
	runProgram(t, "eval", opening, "--book", tempFile(t, "notes", "5-5")).wantStatus(exitFailed).wantStderr("not a book")

	// Every row of the table, mirrored or not, agrees with the book.
	for flag, rows := range map[string]int{"--mirrors=false": 30, "--mirrors": 8 * 30} {
		table := runProgram(t, "book", "--book", path, "--format", "tsv", flag).wantStatus(exitDone).stdout
		records := call{stdin: table}.run(t, "book", "-", "--book", path, "--json").wantStatus(exitDone).records()
		if len(records) != rows {
			t.Fatalf("%s: %d rows", flag, len(records))
		}
		for i, row := range strings.Split(table, "\n")[1 : rows+1] {
			if cells, best := strings.Split(row, "\t"), records[i]["best"].(string); !strings.Contains(cells[5], best+":~"+cells[3]) || !strings.HasPrefix(cells[5], cells[2]) {
				t.Fatalf("%q, but the book says %v", row, records[i])
			}
		}
	}
}
