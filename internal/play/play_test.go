package play

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// firstMover chooses the first legal move, and notes the depths that it was given.
type firstMover struct{ depths []int }

func (f *firstMover) BestMove(_ context.Context, p game.Position, r solver.Request) solver.Analysis {
	f.depths = append(f.depths, r.Limits.Depth)
	return solver.Analysis{Position: p, Line: p.Moves()[:1], Value: solver.Value{Bounds: solver.Unbounded(), Expected: 0.5}}
}

func (f *firstMover) Evaluate(ctx context.Context, p game.Position, r solver.Request) solver.Analysis {
	a := f.BestMove(ctx, p, r)
	a.Moves = []solver.MoveValue{{Move: a.Line[0], Value: a.Value}}
	return a
}

func newSession(t *testing.T, person game.Side) *Session {
	t.Helper()
	return &Session{
		Game: notation.Game{Start: game.Start(game.Standard)}, Person: person, Notation: notation.Native, File: File{path: filepath.Join(t.TempDir(), "game.txt")},
		Opponent: Opponent{Strength: FullStrength, Full: &firstMover{}, Weak: &firstMover{}, Random: rand.New(rand.NewPCG(1, 1))},
	}
}

func run(t *testing.T, s *Session, typed string) string {
	t.Helper()
	var output strings.Builder
	s.Output = &output
	if err := s.Run(t.Context(), strings.NewReader(typed)); err != nil {
		t.Fatal(err)
	}
	return output.String()
}

func savedGame(t *testing.T, path string) notation.Item {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	item, err := notation.Parse(string(text), notation.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return item
}

func TestWhatIsTypedIsPlayedAndSaved(t *testing.T) {
	tests := []struct {
		person                     game.Side
		typed, says, moves, result string
	}{
		{game.X, "5-3\n15\n", "The engine plays 3-1.", "5-3 3-1 1-5 5-1", "*"},
		{game.X, "5 3\r\n9\r\nquit\r\n1-2\r\n", "annotate", "5-3 3-1 1-9 9-1", "*"},
		{game.X, "5-3\n9-9\n", "9-9 is not allowed: X was sent to board 1", "5-3 3-1", "*"},
		{game.X, "5-3\n\x1b[2J\n0\n", "is not a move or a command", "5-3 3-1", "*"},
		{game.X, "5-3\n1-5\nundo\n1-9\n", "", "5-3 3-1 1-9 9-1", "*"},
		{game.X, "5-3\nhint\nmoves\nhelp\n", "Hint: 1-1.", "5-3 3-1", "*"},
		{game.X, "5-3\nresign\n1-1\n", "The engine wins.", "5-3 3-1", "0-1"},
		{game.O, "1-5\nundo\nundo\n", "no move to take back", "1-1", "*"},
		{game.O, "strength 9\n", "a number from 1 to 5", "1-1", "*"},
	}
	for _, test := range tests {
		s := newSession(t, test.person)
		if output := run(t, s, test.typed); !strings.Contains(output, test.says) || strings.Contains(output, "\x1b") {
			t.Errorf("%q: the output lacks %q or has an escape:\n%s", test.typed, test.says, output)
		}
		saved := savedGame(t, s.File.path)
		if moves := notation.Native.FormatMoves(saved.Start, saved.Moves()); moves != test.moves || saved.Result != test.result || saved.Start != s.Game.Start {
			t.Errorf("%q: saved %s %s, want %s %s", test.typed, moves, saved.Result, test.moves, test.result)
		}
	}
}

func TestAFinishedGameIsRecordedAndCanBeTakenBack(t *testing.T) {
	for person := game.X; person <= game.O; person++ {
		s := newSession(t, person)
		var typed string
		end := s.Game.Start
		for ; end.Status() == game.Ongoing; end.Play(end.Moves()[0]) {
			if end.ToMove() == person {
				typed += end.Moves()[0].String() + "\n"
			}
		}
		output := run(t, s, typed)
		if saved := savedGame(t, s.File.path); saved.Position() != end || saved.Result != notation.ResultOf(end.Status()) {
			t.Errorf("as %s: saved %v %s", person, saved.Moves(), saved.Result)
		}
		if strings.Contains(output, "You win.") != (end.Status() == game.WonBy(person)) {
			t.Errorf("as %s: the game ended %s, and the output is\n%s", person, end.Status(), output)
		}
		s.Interactive = true
		run(t, s, "undo\n")
		if p := s.position(); s.over() || p.ToMove() != person || p.Ply() < end.Ply()-2 {
			t.Errorf("as %s: undo went from ply %d to %d", person, end.Ply(), p.Ply())
		}
	}
}

func TestLowerStrengthsUseTheWeakSearcher(t *testing.T) {
	s := newSession(t, game.X)
	run(t, s, "strength 4\n5-3\nhint\n")
	if weak, full := s.Opponent.Weak.(*firstMover).depths, s.Opponent.Full.(*firstMover).depths; !slices.Equal(weak, []int{6}) || !slices.Equal(full, []int{0}) {
		t.Errorf("depths %v for moves and %v for hints", weak, full)
	}
}

func TestTwoGamesNeverShareAFile(t *testing.T) {
	first, second := newSession(t, game.X), newSession(t, game.X)
	var output strings.Builder
	second.File, second.Output = first.File, &output
	run(t, first, "5-3\n")
	if err := second.Run(t.Context(), strings.NewReader("1-2\n")); err == nil || !strings.Contains(output.String(), "another program has written") {
		t.Errorf("got %v and\n%s", err, &output)
	}
	if saved := savedGame(t, first.File.path); saved.Plies[0].Move != game.NewMove(4, 2) {
		t.Errorf("the file now holds %v", saved.Moves())
	}

	t.Chdir(t.TempDir())
	first.File, second.File = File{}, File{}
	run(t, first, "undo\n")
	run(t, second, "undo\n")
	if files, err := os.ReadDir("."); err != nil || len(files) != 2 {
		t.Errorf("got %v and %v", files, err)
	}
}

func TestAGameThatCannotBeSavedIsNotLost(t *testing.T) {
	s := newSession(t, game.X)
	good := s.File.path
	s.File.path = filepath.Join(good, "missing", "game.txt")
	var output strings.Builder
	s.Output = &output
	if err := s.Run(t.Context(), strings.NewReader("5-3\n")); err == nil || !strings.Contains(output.String(), "1. 5-3 3-1") {
		t.Errorf("got %v and\n%s", err, &output)
	}
	run(t, s, "save "+good+"\n")
	if saved := savedGame(t, good); len(saved.Plies) != 2 {
		t.Errorf("saved %v", saved.Moves())
	}
	if output := run(t, newSession(t, game.X), "save "+good+"\n"); !strings.Contains(output, "exists") {
		t.Errorf("another game's file was not protected:\n%s", output)
	}
}
