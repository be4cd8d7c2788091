package protocol

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

// mateInOne is won by i9 alone.
const mateInOne = "position fen xxx....../xxx....../xx......./oo......./oo......./oo......./oo......./........./......... x 3\n"

func TestUGIWithTheSolver(t *testing.T) {
	engine := mockEngine(nil)
	engine.Open = func(threads int, hashBytes int64) (Searcher, error) {
		return solver.New(solver.Options{Threads: threads, HashBytes: hashBytes})
	}
	info := func(fields, pv string) string { return fmt.Sprintf(`info depth \d+ %s time .* pv %s.*\n`, fields, pv) }
	const three, estimate = "setoption name MultiPV value 3\n", `score cp -?\d+`
	for script, want := range map[string]string{
		three + mateInOne + "go depth 2":               info("multipv 1 score mate 1", "i9") + info("multipv 2 score .*", "") + info("multipv 3 score .*", "") + "bestmove i9",
		three + "go searchmoves a1 e5 depth 2":         info("multipv 1 "+estimate, "(a1|e5)") + info("multipv 2 "+estimate, "(a1|e5)") + "bestmove (a1|e5)",
		mateInOne + "go depth 2 searchmoves g7 a1":     `searchmoves: "a1".*\n(.*\n)*` + info("score .*", "g7") + "bestmove g7",
		mateInOne + "go mate 3":                        info("score mate 1", "i9") + "bestmove i9",
		mateInOne + "go mate 1 searchmoves g7 i9":      info("score mate 1", "i9") + "bestmove i9",
		mateInOne + "go mate 1 searchmoves g7":         `no mate in 1\n(.*\n)*bestmove g7`,
		"go mate 2":                                    `no mate in 2\n(.*\n)*` + info(estimate, "") + `bestmove \w\d`,
		"setoption name Ponder value true\ngo depth 4": `bestmove \w\d ponder \w\d`,
	} {
		var output strings.Builder
		if err := engine.ServeUGI(t.Context(), strings.NewReader(script), &output); err != nil || !regexp.MustCompile(want+`\n$`).MatchString(output.String()) {
			t.Errorf("%q: got %v and\n%swant it to end in %s", script, err, &output, want)
		}
	}
}
