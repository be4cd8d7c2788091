package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestGeneratedPuzzlesPassTheCheckOfSolve(t *testing.T) {
	if testing.Short() {
		t.Skip("generates puzzles")
	}
	made := runProgram(t, "puzzles", "--generate", "3", "--seed", "5", "--rules", "standard", "--min-plies", "5", "--max-plies", "5", "--nodes", "2000", "--json").wantStatus(exitDone)
	for i, record := range made.records() {
		if record["id"] != fmt.Sprint(i+1) || record["plies"] != 5.0 || record["rules"] != "standard" || record["difficulty"] == nil {
			t.Errorf("got %v", record)
		}
	}
	call{stdin: made.stdout}.run(t, "solve", "--check").wantStatus(exitDone).wantStderr("3 agree")
}

func TestPuzzlesFromGamesNameTheirPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var games [][]game.Position
	var file strings.Builder
	for range 8 {
		positions := reference.Game(random, game.Standard)
		games = append(games, positions)
		for i, p := range positions[1:] {
			for _, m := range positions[i].Moves() {
				if positions[i].After(m) == p {
					fmt.Fprint(&file, m, " ")
				}
			}
		}
		file.WriteString("\n")
	}
	records := call{stdin: file.String() + "5-5 9-9\n"}.run(t, "puzzles", "--rules", "standard", "--min-plies", "1", "--max-plies", "3", "--nodes", "500", "--json").
		wantStatus(exitFailed).wantStderr("from 8 games", "stdin:9: ply 2").records()
	if len(records) < 2 || records[len(records)-1]["error"] == nil {
		t.Fatalf("got %v", records)
	}
	for _, record := range records[:len(records)-1] {
		line, _ := record["line"].(float64)
		ply, _ := record["ply"].(float64)
		if record["position"] != notation.FormatPosition(games[int(line)-1][int(ply)-1]) {
			t.Errorf("%v is not at that place", record)
		}
	}
}

func TestPuzzlesWrongUsage(t *testing.T) {
	for _, args := range []string{"--generate 0", "--generate 1 games.txt", "--seed 1", "--generate 1 --seed x", "--min-plies 9 --max-plies 5", "--depth 3"} {
		runProgram(t, append([]string{"puzzles"}, strings.Fields(args)...)...).wantStatus(exitUsage)
	}
}
