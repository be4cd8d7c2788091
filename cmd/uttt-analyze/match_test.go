package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// programLine returns a command for match that runs the real program.
func programLine(t *testing.T, args string) string {
	t.Helper()
	t.Setenv(asProgram, "1")
	return `"` + programProcess(t).Path + `" ` + args
}

func gamesIn(t *testing.T, path string) (games []notation.Item) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for item := range notation.Read(strings.NewReader(string(text)), notation.Options{}) {
		if item.Err != nil {
			t.Fatalf("%v in\n%s", item.Err, text)
		}
		games = append(games, item)
	}
	return games
}

func TestMatchPlaysBothProtocolsAndWritesTheGames(t *testing.T) {
	const small = "engine --nodes 300 --threads 1 --hash 1MiB"
	out := filepath.Join(t.TempDir(), "games.txt")
	report := runProgram(t, "match", programLine(t, small), programLine(t, small+" --protocol codingame"),
		"--games", "3", "--time", "1m", "--concurrency", "2", "--out", out, "--json").wantStatus(exitDone).record()
	games, wins := gamesIn(t, out), 0.0
	for _, g := range games {
		end := g.Position()
		if end.Rules() != game.CodinGame || end.Status() == game.Ongoing || g.Result != notation.ResultOf(end.Status()) {
			t.Errorf("game %s: %s has result %s", g.Tag("Round"), notation.FormatPosition(end), g.Result)
		}
		if winner := map[string]string{"1-0": g.Tag("X"), "0-1": g.Tag("O")}[g.Result]; strings.HasSuffix(winner, "1MiB") {
			wins++
		}
	}
	if len(games) != 4 || report["games"] != 4.0 || report["wins"] != wins {
		t.Errorf("%d games with %v wins, and the report is %v", len(games), wins, report)
	}
}

func TestMatchPlaysWithClocksFromTheStartOfEarlierGames(t *testing.T) {
	engine, out := programLine(t, "engine --nodes 100 --threads 1 --hash 1MiB"), filepath.Join(t.TempDir(), "games.txt")
	runProgram(t, "match", engine, engine, "--games", "2", "--tc", "600+0.1", "--out", out,
		"--openings", filepath.Join(repositoryRoot, "positions/examples/game.pgn"), "--ply", "6").wantStatus(exitDone).wantStdout("Clocks  600+0.1")
	for _, g := range gamesIn(t, out) {
		if g.Tag("TimeControl") != "600+0.1" || g.Tag("Termination") != "" || len(g.Plies[5].Comments) != 1 {
			t.Errorf("got %+v", g)
		}
	}
}

func TestMatchSurvivesAProgramThatIsNoEngine(t *testing.T) {
	openings := tempFile(t, "openings.txt", "5-3 3-8\n")
	runProgram(t, "match", programLine(t, "engine --hash 1MiB"), programLine(t, "version"),
		"--games", "200", "--time", "1m", "--openings", openings, "--sprt", "0,400", "--stop-early").
		wantStatus(exitDone).wantStdout("drew 0 and lost 0", "H1 accepted", "Games   10 under original").wantStderr("only 1 opening", "game 1.2: ", "forfeits: on starting: it ended")
}

func TestMatchRefusesBadInput(t *testing.T) {
	engine := programLine(t, "engine")
	for want, flags := range map[string][]string{
		"two commands":     {"third"},
		"--protocol":       {"--protocol", "ugi,uci"},
		"--sprt":           {"--sprt", "5,NaN"},
		"10+0.1":           {"--tc", "40/60"},
		"give one of them": {"--tc", "10+0.1", "--time", "1s"},
		"--opening-plies":  {"--ply", "3"},
		"--games":          {"--games", "0"},
	} {
		runProgram(t, append([]string{"match", engine, engine}, flags...)...).wantStatus(exitUsage).wantStderr(want)
	}
	runProgram(t, "match", engine, "./no-such-bot").wantStatus(exitFailed).wantStderr("command 2: cannot run")
	position := tempFile(t, "openings.txt", "........./........./........./........./..x....../........./........./........./......... o 3 codingame\n")
	runProgram(t, "match", engine, engine, "--protocol", "codingame", "--openings", position).
		wantStatus(exitFailed).wantStderr("openings.txt:1: ", "give the opening as moves")
}

func TestMatchKeepsItsOpenings(t *testing.T) {
	openings, engine := tempFile(t, "openings.txt", "5-3 3-8\n"), programLine(t, "version")
	runProgram(t, "match", engine, engine, "--openings", openings, "--out", openings).wantStatus(exitUsage).wantStderr("would replace the openings")
}
