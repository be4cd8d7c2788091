package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/play"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func exampleText(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("../../positions/examples/game.pgn")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func placeAfter(record view.Record, plies int) place {
	at := place{Start: record.Start}
	for _, node := range record.Nodes[:plies] {
		at.Squares = append(at.Squares, node.Step[0])
	}
	return at
}

func TestBadRequestsNameTheCause(t *testing.T) {
	s := start(t, Options{})
	cells := strings.Repeat(".", view.Squares)
	for _, c := range []struct {
		path string
		body any
		part string
	}{
		{"analyse", "{", "JSON"},
		{"analyse", place{"start", []int{40, 0}}, "ply 2: 1-1 cannot be played"},
		{"step", moveAt{place{Start: "start"}, 81}, "no square 81"},
		{"attempt", moveAt{place{Start: "start"}, -1}, "no square -1"},
		{"reply", replyRequest{place{Start: "start"}, 9}, "from 1 to 5"},
		{"review", reviewRequest{Record: view.Record{Start: "start"}}, "no moves"},
		{"save", view.Record{Start: "start", Nodes: []view.Node{{Parent: 1, Step: view.Step{0}}}}, "damaged"},
		{"save", view.Record{Start: "start", Nodes: []view.Node{{}}}, "damaged"},
		{"new", `{"rules": "chess"}`, "chess"},
		{"puzzles", `{"set": "none"}`, "no set of puzzles"},
		{"setup", draft{Cells: "x", ToMove: "x", Rules: "standard"}, "81 cells"},
		{"setup", draft{Cells: cells, ToMove: "x", Rules: "chess"}, "chess"},
		{"read?notation=morse", "5-5", "morse"},
		{"read?name=game.txt", "5-5 1-1", "game.txt:1: "},
		{"read", "", "no position"},
	} {
		s.wantRefusal(c.path, c.body, http.StatusBadRequest, c.part)
	}
}

func TestReading(t *testing.T) {
	s := start(t, Options{})
	for _, c := range []struct{ query, text, tab, rules string }{
		{"", exampleText(t), "review", "standard"},
		{"?rules=codingame", exampleText(t), "review", "standard"},
		{"?rules=codingame&insist", exampleText(t), "review", "codingame"},
		{"?rules=standard-both", "5-5 5-1", "explore", "standard-both"},
		{"", "\xff\xfe5\x00-\x005\x00", "explore", "original"},
		{"", "position\tdifficulty\nstart\teasy\n", "train", "original"},
	} {
		if r := ask[Reading](s, "read"+c.query, c.text); r.Tab != c.tab || r.Records[0].Rules != c.rules {
			t.Errorf("%s %q opens in %s under %s rules", c.query, c.text, r.Tab, r.Records[0].Rules)
		}
	}
	r := ask[Reading](s, "read?name=games.txt", "5-5 5-1\n5-5 1-1\n5-5 5-2\n")
	if len(r.Records) != 2 || r.Records[1].Title != "Game 3" || len(r.Problems) != 1 || !strings.HasPrefix(r.Problems[0], "games.txt:2: ") {
		t.Errorf("a broken game among others gives %+v", r)
	}
}

func TestChangeOfRules(t *testing.T) {
	s := start(t, Options{})
	record := ask[Reading](s, "read", "5-5 5-1 1-5 5-2 2-5 5-3 3-5 5-4 (5-6 6-1) 4-1").Records[0]
	if kept := ask[rulesChange](s, "rules", rulesChange{Record: record, Rules: "original-both"}); len(kept.Record.Nodes) != 11 || kept.Dropped != "" {
		t.Errorf("rules that allow every move keep %d, and say %q", len(kept.Record.Nodes), kept.Dropped)
	}
	cut := ask[rulesChange](s, "rules", rulesChange{Record: record, Rules: "standard"})
	if len(cut.Record.Nodes) != 7 || cut.Record.Rules != "standard" || !strings.HasPrefix(cut.Dropped, "ply 8: 5-4") {
		t.Errorf("rules that shut the centre keep %d moves, and say %q", len(cut.Record.Nodes), cut.Dropped)
	}
}

func TestSetUp(t *testing.T) {
	s := start(t, Options{})
	d := draft{Cells: "xxxooo..." + strings.Repeat(".", 72), ToMove: "o", Forced: 1, Rules: "original", WonO: 1}
	if c := ask[checkedDraft](s, "setup", d); c.Record.Board.WonO != 1 || c.Record.Board.Open != 1 || !strings.Contains(c.Warning, "3 marks of X and 3 of O") {
		t.Errorf("a board that O won first gives %+v, %q", c.Record, c.Warning)
	}
	d.Rules = "standard"
	if c := ask[checkedDraft](s, "setup", d); c.Record != nil || !strings.Contains(c.Problem, "board 1 has a line for each side") {
		t.Errorf("an impossible board gives %+v", c)
	}
}

func TestAnalysisValuesEveryMoveAndEndsInProofs(t *testing.T) {
	s := start(t, Options{Limits: solver.Limits{Nodes: 300_000}})
	record := ask[Reading](s, "read", exampleText(t)).Records[0]
	for _, c := range []struct {
		plies, moves int
		standing     string
	}{{0, 81, "not proved"}, {36, 5, "X wins in 13 plies"}, {47, 0, "X has won"}} {
		updates := askAll[update](s, "analyse", placeAfter(record, c.plies))
		for i, u := range updates {
			before := updates[max(i-1, 0)].Analysis
			if a := u.Analysis; len(a.Choices) != c.moves || a.Proofs < before.Proofs || a.Depth < before.Depth || u.Done != (i == len(updates)-1) {
				t.Errorf("ply %d, update %d of %d: %+v after %+v", c.plies, i+1, len(updates), u, before)
			}
		}
		if words := updates[len(updates)-1].Analysis.Standing.Words; !strings.Contains(words, c.standing) {
			t.Errorf("ply %d stands %q, want %q", c.plies, words, c.standing)
		}
	}
}

func TestALaterRoundNeverKnowsLess(t *testing.T) {
	a, b := game.NewMove(0, 0), game.NewMove(0, 1)
	won := solver.Value{Bounds: solver.Bounds{Lower: solver.WinIn(9), Upper: solver.WinIn(9)}, Expected: 1}
	guess := func(expected float64) solver.Value {
		return solver.Value{Bounds: solver.Unbounded(), Expected: expected}
	}
	move := func(v solver.Value, line ...game.Move) solver.MoveValue {
		return solver.MoveValue{Move: line[0], Value: v, Line: line}
	}
	k := knowledge{position: game.Start(game.Standard)}
	k.add(solver.Analysis{Value: won, Depth: 8, Moves: []solver.MoveValue{move(won, a, b), move(guess(0.4), b)}})
	for _, c := range []struct {
		round solver.Analysis
		want  string
	}{
		{solver.Analysis{Value: guess(0.7), Depth: 2, Moves: []solver.MoveValue{move(guess(0.7), b), move(guess(0.6), a)}}, "W9 W9 2 ~40"},
		{solver.Analysis{Value: won, Depth: 9, Moves: []solver.MoveValue{move(won, a), move(guess(0.3), b)}}, "W9 W9 2 ~30"},
	} {
		shown := k.add(c.round)
		if got := fmt.Sprint(shown.Standing.Label, " ", shown.Choices[0].Label, " ", len(shown.Choices[0].Line), " ", shown.Choices[1].Label); got != c.want {
			t.Errorf("after a round of depth %d it shows %s, want %s", c.round.Depth, got, c.want)
		}
	}
}

func TestPuzzlesHaveOneRightMove(t *testing.T) {
	s := start(t, Options{})
	for _, set := range ask[session](s, "session", "{}").PuzzleSets {
		puzzles := ask[Reading](s, "puzzles", map[string]string{"set": set}).Records
		if len(puzzles) != 100 {
			t.Fatalf("the set %s has %d puzzles", set, len(puzzles))
		}
		for _, puzzle := range puzzles[:5] {
			at := place{Start: puzzle.Start}
			p, _ := at.position()
			solution := ask[view.Analysis](s, "solve", at).Choices[0]
			for _, move := range p.Moves() {
				tried := ask[view.Choice](s, "attempt", moveAt{at, view.Square(move)})
				right, end := view.Square(move) == solution.Line[0][0], tried.Line[len(tried.Line)-1]
				if (tried.Verdict.Mark == "") != right || right && len(tried.Line) != len(solution.Line) || end[1] != 0 {
					t.Errorf("%s, %v: %+v and the line %v, while the solution is %v", puzzle.Start, move, tried.Verdict, tried.Line, solution.Line)
				}
			}
		}
	}
}

func TestLowerStrengthsDoNotRepeatOneGame(t *testing.T) {
	s := start(t, Options{})
	for strength := 1; strength < play.FullStrength; strength++ {
		games := map[string]bool{}
		for try := 0; try < 20 && len(games) < 2; try++ {
			at := place{Start: positionRecord(game.Start(game.Standard)).Start, Squares: []int{40}}
			for range 6 {
				at.Squares = append(at.Squares, ask[view.Step](s, "reply", replyRequest{at, strength})[0])
			}
			games[fmt.Sprint(at.Squares)] = true
		}
		if len(games) < 2 {
			t.Errorf("strength %d always plays %v", strength, games)
		}
	}
}

func TestAnOpeningIsAnsweredFromTheBook(t *testing.T) {
	s, at := start(t, Options{}), place{Start: "start"}
	if moves := ask[[]bookMove](s, "book", at); len(moves) != 15 || moves[0].Choice.Result != "win" || moves[1].Choice.Result != "unknown" {
		t.Errorf("got %+v", moves)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var first *update
	err := New(Options{Solver: solvertest.New(t, solver.Options{Threads: 1, Store: book.Over(nil)})}).analyse(ctx, analyseRequest{place: at}, func(message any) {
		first = cmp.Or(first, new(message.(update)))
		cancel()
	})
	if err != nil || !first.Analysis.Book || len(first.Analysis.Choices) != 81 {
		t.Errorf("got %+v, %v", first, err)
	}
}
