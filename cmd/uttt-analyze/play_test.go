package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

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

func TestPlayKeepsAllOfTheFileThatItGoesOnIn(t *testing.T) {
	path := tempFile(t, "game.txt", "[Event \"Club night\"]\n[Rules \"standard\"]\n\n1. 5-3 {my idea} 3-5 (1... 3-1) *\n")
	runProgram(t, "play", path, "--ply", "1", "--out", path).wantStatus(exitFailed).wantStderr("--ply", "would be lost")
	call{stdin: "5-1\n"}.run(t, "play", path, "--out", path, "--nodes", "100", "--hash", "1MiB").wantStatus(exitDone).wantStdout("is rewritten")
	saved := gamesIn(t, path)[0]
	if len(saved.Plies) != 4 || saved.Tag("Event") != "Club night" || strings.Join(saved.Plies[0].Comments, "") != "my idea" || len(saved.Plies[1].Variations) != 1 {
		t.Errorf("saved %+v", saved)
	}
}

func TestPlayFollowsTheOpeningByDefault(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a certificate")
	}
	path := filepath.Join(t.TempDir(), "game.txt")
	call{stdin: "5-1\nquit\n"}.run(t, "play", "--side", "o", "--out", path).wantStatus(exitDone).wantStdout("strength 5", "5-5", "1-5")
}

func TestPlayReplacesNoOtherGame(t *testing.T) {
	const earlier = "5-5 5-1\n"
	path := tempFile(t, "game.txt", earlier)
	play := func(args ...string) outcome {
		return call{stdin: "resign\n"}.run(t, append([]string{"play", "--hash", "1MiB"}, args...)...)
	}
	for _, start := range []string{"start", tempFile(t, "other.txt", "1-1 1-2\n")} {
		play(start, "--out", path).wantStatus(exitFailed).wantStderr("exists", "play "+path+" --out "+path)
	}
	if kept, _ := os.ReadFile(path); string(kept) != earlier {
		t.Errorf("the file now holds %q", kept)
	}
	for _, free := range []string{tempFile(t, "empty.txt", ""), os.DevNull} {
		play("--out", free).wantStatus(exitDone).wantStdout("The game is saved")
	}
}
