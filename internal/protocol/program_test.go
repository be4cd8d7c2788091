package protocol

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func mockProgram(t *testing.T, protocol string, behaviour ...string) Program {
	t.Helper()
	return Program{Command: mockCommand(t, behaviour...), Protocol: protocol, Rules: game.CodinGame, Limits: solver.Limits{Nodes: 1}}
}

// Both mocks choose alike, so the games of a pair are equal only if both ends of both protocols agree.
func TestTheProtocolsPlayTheSameGame(t *testing.T) {
	for _, plies := range []int{0, 3} {
		m := match.Match{
			Entrants: [2]match.Entrant{{New: mockProgram(t, UGI, UGI).Start}, {New: mockProgram(t, CodinGame, CodinGame).Start}},
			Openings: match.Generator{Rules: game.CodinGame, Plies: plies}.Openings(1),
			Pairs:    1,
			OnPair: func(pair match.Pair, _ match.Standing) bool {
				first, second := pair.Games[0], pair.Games[1]
				if first.Forfeit != nil || second.Forfeit != nil || first.OpeningPlies != plies || !slices.Equal(first.Moves, second.Moves) {
					t.Errorf("got %v (%+v) and %v (%+v)", first.Moves, first.Forfeit, second.Moves, second.Forfeit)
				}
				return true
			},
		}
		if s := m.Run(t.Context()); s.Games() != 2 {
			t.Errorf("%d games, want 2", s.Games())
		}
	}
}

func TestUGIProgramsAreToldTheClocks(t *testing.T) {
	var player ugiPlayer
	player.ReadClocks(match.Clocks{Left: [2]time.Duration{9 * time.Second, -time.Second}, Increment: 100 * time.Millisecond})
	if want := " p1time 9000 p2time 1 p1inc 100 p2inc 100"; player.clocks != want {
		t.Errorf("got %q, want %q", player.clocks, want)
	}
}

func firstMoveOf(ctx context.Context, program Program, start game.Position) (game.Move, error) {
	player, err := program.Start(ctx)
	if err != nil {
		return game.NoMove, err
	}
	defer player.(io.Closer).Close()
	return player.Move(ctx, match.Line{Start: start})
}

func TestUGIProgramsAreGivenPositionsAndRules(t *testing.T) {
	start := game.Start(game.Original)
	for _, move := range []game.Move{0x40, 0x04, 0x41, 0x14, 0x42, 0x24} {
		start.Play(move)
	}
	program := mockProgram(t, UGI, UGI)
	program.Rules = game.Original
	if move, err := firstMoveOf(t.Context(), program, start); err != nil || move != game.NewMove(4, 8) {
		t.Errorf("got %v and %v, want a move in the won board", move, err)
	}
}

func TestBadAnswersAreExplained(t *testing.T) {
	tests := []struct {
		program Program
		want    string
		illegal bool
	}{
		{mockProgram(t, UGI, "crash"), `it ended (exit status 3) after saying "out of luck"`, false},
		{mockProgram(t, CodinGame, "crash"), "exit status 3", false},
		{mockProgram(t, CodinGame, "flood", "xxxxxxxx"), "longer than the limit", false},
		{mockProgram(t, CodinGame, "say", "9 9"), `"9 9"`, true},
		{mockProgram(t, CodinGame, "say", "\x1b[2Jhello"), `"\x1b[2Jhello"`, true},
		{mockProgram(t, UGI, "say", "ugiok", "readyok", "bestmove"), `""`, true},
		{mockProgram(t, UGI, "say", "ugiok", "readyok", "bestmove 0000"), `"0000"`, true},
	}
	for _, test := range tests {
		_, err := firstMoveOf(t.Context(), test.program, game.Start(game.CodinGame))
		if err == nil || !strings.Contains(err.Error(), test.want) || errors.Is(err, match.ErrIllegal) != test.illegal {
			t.Errorf("%q: got %v, want %s", test.program.Command[2:], err, test.want)
		}
	}
}

func TestWordsAfterAMoveAreIgnored(t *testing.T) {
	for _, program := range []Program{
		mockProgram(t, CodinGame, "say", "", "3 5 1 2 good luck"),
		mockProgram(t, UGI, "say", "hello", "ugiok", "readyok", "info depth 1", "bestmove f6 ponder h7"),
	} {
		if move, err := firstMoveOf(t.Context(), program, game.Start(game.CodinGame)); err != nil || move != game.NewMove(4, 2) {
			t.Errorf("%q: got %v and %v, want 5-3", program.Command[2:], move, err)
		}
	}
}

func TestAProgramThatNeverAnswersIsGivenUp(t *testing.T) {
	for _, program := range []Program{
		mockProgram(t, UGI, "hang"),
		mockProgram(t, CodinGame, "hang"),
		mockProgram(t, UGI, "flood", "info string busy\n"),
		mockProgram(t, UGI, "say", "ugiok", "readyok"),
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		if _, err := firstMoveOf(ctx, program, game.Start(game.CodinGame)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%q: got %v", program.Command[2:], err)
		}
		cancel()
	}
}

func TestSplitWords(t *testing.T) {
	words, err := splitWords(` "C:\My Bots\bot.exe"  --name='a "b"' '' `)
	if want := []string{`C:\My Bots\bot.exe`, `--name=a "b"`, ""}; err != nil || !slices.Equal(words, want) {
		t.Errorf("got %q and %v, want %q", words, err, want)
	}
	for line, want := range map[string]string{" ": "empty", `bot "x`: "never closed", "./no-such-bot -x": `cannot run "./no-such-bot"`} {
		if _, err := ParseCommand(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}
