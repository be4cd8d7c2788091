package main

import "testing"

func TestEngineAnnouncesAProvedMate(t *testing.T) {
	const script = "position fen xxx....../xxx....../xx......./oo......./oo......./oo......./oo......./........./......... x 3\ngo depth 3\n"
	call{stdin: script}.run(t, "engine", "--hash", "1MiB").wantStatus(exitDone).wantStdout("score mate 1 ", "bestmove i9\n")
}

func TestEngineRules(t *testing.T) {
	call{stdin: "ugi\n"}.run(t, "engine", "--hash", "1MiB").wantStdout("Rules type combo default standard ")
	call{stdin: "ugi\n"}.run(t, "engine", "--hash", "1MiB", "--rules", "original").wantStdout("Rules type combo default original ")
	runProgram(t, "engine", "--protocol", "xboard").wantStatus(exitUsage).wantStderr("ugi, codingame")
}
