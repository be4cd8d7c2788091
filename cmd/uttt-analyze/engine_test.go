package main

import (
	"path/filepath"
	"testing"
)

func TestEngineAnnouncesAProvedMate(t *testing.T) {
	const script = "position fen xxx....../xxx....../xx......./oo......./oo......./oo......./oo......./........./......... x 3\ngo depth 3\n"
	call{stdin: script}.run(t, "engine", "--hash", "1MiB").wantStatus(exitDone).wantStdout("score mate 1 ", "bestmove i9\n")
}

func TestEngineRules(t *testing.T) {
	call{stdin: "ugi\n"}.run(t, "engine", "--hash", "1MiB").wantStdout("Rules type combo default standard ")
	call{stdin: "ugi\n"}.run(t, "engine", "--hash", "1MiB", "--rules", "original").wantStdout("Rules type combo default original ")
	runProgram(t, "engine", "--protocol", "xboard").wantStatus(exitUsage).wantStderr("ugi, codingame")
}

func TestPlayGoesOnFromItsSavedGame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.txt")
	flags := []string{"--nodes", "100", "--hash", "1MiB", "--out", path}
	call{stdin: "5-3\nhint\n"}.run(t, append([]string{"play", "--rules", "standard"}, flags...)...).wantStatus(exitDone).wantStdout("strength 5", "Hint: ")
	call{stdin: "resign\n"}.run(t, append([]string{"play", path, "--side", "o"}, flags...)...).wantStatus(exitDone).wantStdout("You are O under standard")
	if games := gamesIn(t, path); len(games) != 1 || len(games[0].Plies) != 3 || games[0].Result != "1-0" {
		t.Errorf("saved %+v", games)
	}
	runProgram(t, "play", "--strength", "6").wantStatus(exitUsage).wantStderr("from 1 to 5")
}

func TestPlayFollowsTheOpeningByDefault(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.txt")
	call{stdin: "5-1\nquit\n"}.run(t, "play", "--side", "o", "--out", path).wantStatus(exitDone).wantStdout("strength 5", "5-5", "1-5")
}
