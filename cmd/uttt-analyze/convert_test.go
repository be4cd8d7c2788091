package main

import (
	"strings"
	"testing"
)

func TestConvertWritesEachNotation(t *testing.T) {
	for to, want := range map[string]string{
		"native":               "[Rules \"original\"]\n\n1. 5-3 3-8 2. 8-4 *",
		"native --position":    "........./........./.......o./........./..x....../........./........./...x...../......... o 4 original",
		"codingame":            "3 5, 2 7, 7 3",
		"utttai":               "https://uttt.ai/init?actions=x38o25x66",
		"utttai --position":    "000000000000000000000000020000000000001000000000000000000000000000100000000000000000000000230",
		"index":                "38 25 66",
		"compass":              "C/NE NE/S S/W",
		"grid":                 "f6 h7 d2",
		"grid-top":             "f4 h3 d8",
		"letter":               "e3 c8 h4",
		"digits":               "53 38 84",
		"numpad":               "59 92 24",
		"digits0":              "42 27 73",
		"openspiel":            "[4, 2, 7, 3]",
		"riddles":              "place_move 5 3, place_move 7 2, place_move 3 7",
		"ultimattt":            "ec ch hd",
		"ultimattt --position": "O;...@.....;........./........./.......O./........./..X....../........./........./...X...../.........",
		"motors":               "position startpos moves f6 h7 d2",
		"motors --position":    "9/9/7o1/5x3/9/9/9/3x5/9 o 2 d2",
		"ufen":                 "9/9/7O1/5X3/9/9/9/3X5/9 O 4",
		"bttt":                 "B2c3 C3b1 B1a2",
		"bttt --position":      "9/9/7o1/9/2x6/9/9/3x5/9 o 3",
		"socialgorithm":        "1,1;2,0 2,0;1,2 1,2;0,1",
	} {
		if got := runProgram(t, strings.Fields("convert 5-3 3-8 8-4 --to "+to)...).wantStatus(0).stdout; got != want+"\n" {
			t.Errorf("--to %s: got %q, want %q", to, got, want)
		}
	}
}

func TestConvertSaysWhatIsLost(t *testing.T) {
	const annotated = `[X "Ann"] 5-3?! {bold} (5-5) 3-8`
	runProgram(t, "convert", annotated, "--to", "index").wantStatus(0).wantStderr("no place for tags", "--rules original")
	runProgram(t, "convert", annotated, "--to", "grid").wantStatus(0).
		wantStdout(`[X "Ann"]`, "1. f6?! {bold} 1... h7").wantStderr("no place for variations")
	runProgram(t, "convert", "5-3", "--to", "numpad").wantStatus(0).wantStderr("--notation numpad")
	if quiet := runProgram(t, "convert", "5-3", "--to", "compass"); quiet.stderr != "" {
		t.Errorf("nothing is lost, yet it says %q", quiet.stderr)
	}
}

func TestConvertGoesOnAfterABrokenGame(t *testing.T) {
	o := call{stdin: "5-5 5-1\n5-5 1-1\nC/C C/N\n"}.run(t, "convert", "--to", "ultimattt", "--json").
		wantStatus(1).wantStderr("stdin:2: ply 2: 1-1 is not allowed")
	if records := o.records(); len(records) != 2 || records[0]["text"] != "ee ea" || records[1]["text"] != "ee eb" {
		t.Errorf("got %v", records)
	}
}

func TestConvertRefusals(t *testing.T) {
	runProgram(t, "convert", "5-3").wantStatus(2).wantStderr("needs --to")
	runProgram(t, "convert", "5-3", "--to", "morse").wantStatus(2).wantStderr(`unknown notation "morse"`)
	runProgram(t, "convert", "start", "--to", "grid").wantStatus(1).wantStderr("no way to write a position")
}

func TestEveryPly(t *testing.T) {
	games := call{stdin: "[Id \"first\"]\n1. 5-3 3-8 0-1\n\n1. 5-5 5-5\n\n1. 5-3\n"}
	table := games.run(t, "convert", "--every-ply").wantStatus(exitFailed).wantStderr("stdin:4: ply 2").
		wantStdout("id\tply\tposition\tmove\tresult\nfirst\t0\t"+emptyBoards+" x - original\t'5-3\t'0-1\n", "\n3\t1\t"+afterFirst+" o 3 original\t\t*\n")
	records := games.run(t, "convert", "--every-ply", "--json", "--to", "bttt").records()
	again := call{stdin: table.stdout}.run(t, "moves", "--json").wantStatus(exitDone).records()
	if len(records) != 5 || len(again) != 5 || records[1]["text"] != "9/9/9/9/2x6/9/9/9/9 o 2" || records[2]["ply"] != 2.0 || records[2]["result"] != "0-1" {
		t.Fatalf("got %v", records)
	}
	for i := range records {
		if records[i]["position"] != again[i]["position"] {
			t.Errorf("row %d is %v in JSON, and %v in the table", i, records[i]["position"], again[i]["position"])
		}
	}
	games.run(t, "convert", "--every-ply", "--ply", "1").wantStatus(exitUsage)
}
