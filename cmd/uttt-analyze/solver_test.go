package main

import "testing"

func TestAFalseRecordIsWarnedOfAndSpreadsNoFurther(t *testing.T) {
	const position = "xoxo.oooo/x....xxo./o.oxoooo./xxxox.ox./..x..oo.x/xoxx.ox../xoxoxxoxx/oox.o.xxx/x..o..oo. x 2 original"
	for _, name := range []string{"false-win", "false-win5", "false-draw"} {
		for _, command := range [][]string{{"eval"}, {"solve", "--goal", "moves"}} {
			store := t.TempDir()
			runProgram(t, "store", "import", repositoryRoot+"/internal/upkeep/testdata/"+name+".uttt", "--store", store).wantStatus(exitDone)
			runProgram(t, append(command, position, "--json", "--store", store)...).wantStatus(exitDone).
				wantStdout(`"result":"win","plies":11,`).wantStderr(`warning: proofs contradict each other in "` + position)
			runProgram(t, "store", "check", "--repair", "--store", store)
			runProgram(t, "store", "check", "--prove", "--store", store).wantStatus(exitDone)
		}
	}
}
