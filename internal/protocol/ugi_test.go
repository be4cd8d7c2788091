package protocol

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func runUGI(t *testing.T, script string) (string, *mockSearcher) {
	t.Helper()
	var output strings.Builder
	searcher := &mockSearcher{}
	if err := mockEngine(searcher).ServeUGI(t.Context(), strings.NewReader(script), &output); err != nil {
		t.Fatal(err)
	}
	return output.String(), searcher
}

func TestUGIAnswers(t *testing.T) {
	for script, want := range map[string]string{
		"ugi\r\n\r\nisready\r\n":                                             "max 10000\nugiok\nreadyok\n",
		"position startpos moves f6 h7 d2\ngo nodes 9":                       "info depth 3 score cp 0 time 250 nodes 500 nps 2000 pv c4\nbestmove c4\n",
		"position fen 9/9/7o1/5x3/9/9/9/3x5/9 o 2 d2\ngo nodes 9":            "bestmove c4\n",
		"position startpos moves e5\nquery p1turn\nquery result":             "response false\nresponse none\n",
		"position startpos moves e5 a1\ngo nodes 9":                          "as the last one was refused\nbestmove 0000\n",
		"position nowhere\nposition startpos moves\nquery gameover":          "response false\n",
		"position nowhere\nquery gameover":                                   "refused\nresponse true\n",
		"position nowhere\nquery p1turn":                                     "refused\nresponse false\n",
		"position nowhere\nquery result":                                     "refused\nresponse none\n",
		"query weather":                                                      "gameover or result\nresponse none\n",
		"go searchmoves j1 depth 1":                                          "none of the searchmoves is legal\nbestmove 0000\n",
		"go infinite searchmoves e5":                                         "bestmove e5\n",
		"setoption name Ponder value maybe":                                  "true or false\n",
		"go movetime soon":                                                   "needs a whole number\nbestmove 0000\n",
		"go sideways":                                                        "\"sideways\"\nbestmove 0000\n",
		"go infinite":                                                        "bestmove a9\n",
		"go\nquit\nisready":                                                  "bestmove a9\n",
		"\x1b[2J\nisready":                                                   "or quit\nreadyok\n",
		strings.Repeat("x", 2<<20) + "\nisready":                             "1 MiB\nreadyok\n",
		"setoption name Hash value -1":                                       "from 1 to 1048576\n",
		"position fen xxx6/9/9/xxx6/9/9/xxx6/9/9 o 9 0000\nquery result\ngo": "response p1win\ninfo string error: the game is over\nbestmove 0000\n",
	} {
		if got, _ := runUGI(t, script); !strings.HasSuffix(got, want) || strings.Contains(got, "\x1b") {
			t.Errorf("%.80q: got %q, want it to end in %q", script, got, want)
		}
	}
}

func TestUGICommandsTakeEffectInOrder(t *testing.T) {
	output, searcher := runUGI(t, "go depth 1\nsetoption name rules value original\nposition startpos moves e5\ngo depth 2\n"+
		"setoption name Hash value 8\nuginewgame\ngo depth 3\n")
	var positions []string
	for _, p := range searcher.positions {
		positions = append(positions, fmt.Sprint(p.Rules(), p.Ply()))
	}
	if want := []string{"standard 0", "original 1", "original 0"}; !slices.Equal(positions, want) || strings.Count(output, "bestmove") != 3 {
		t.Errorf("searched %q, want %q; output:\n%s", positions, want, output)
	}
	if want := []string{"open 1 1", "warm", "open 1 8", "close", "warm", "clear", "close"}; !slices.Equal(searcher.events, want) {
		t.Errorf("got %q, want %q", searcher.events, want)
	}
}

func TestUGITakesNoMemoryBeforeIsReady(t *testing.T) {
	const setUp = "ugi\nsetoption name Hash value 8\nuginewgame\nposition startpos\nquery p1turn\n"
	for script, want := range map[string]int{setUp: 0, setUp + "isready\nisready\ngo depth 1": 1, setUp + "go depth 1": 1} {
		if _, searcher := runUGI(t, script); strings.Count(fmt.Sprint(searcher.events), "warm") != want {
			t.Errorf("%q: got %q", script, searcher.events)
		}
	}
}

func TestUGIPondersWithoutTheClock(t *testing.T) {
	timed := solver.Limits{Time: 95 * time.Millisecond}
	for script, want := range map[string][]solver.Limits{
		"go ponder movetime 100\nisready\nponderhit":  {{}, timed},
		"go ponder movetime 100\nisready\nstop":       {{}},
		"go ponder depth 2\nisready\nstop\nponderhit": {{Depth: 2}},
	} {
		output, searcher := runUGI(t, script)
		before, after, _ := strings.Cut(output, "readyok")
		if !slices.Equal(searcher.limits, want) || strings.Contains(before, "bestmove") || strings.Count(after, "bestmove") != 1 {
			t.Errorf("%q: searched with %+v, want %+v; output:\n%s", script, searcher.limits, want, output)
		}
	}
}

func TestUGIListensWhileItSearches(t *testing.T) {
	input, commands := io.Pipe()
	answers, output := io.Pipe()
	go func() { output.CloseWithError(mockEngine(&mockSearcher{}).ServeUGI(t.Context(), input, output)) }()
	lines := bufio.NewScanner(answers)
	for _, step := range [][2]string{{"go infinite\nisready", "readyok"}, {"stop", "bestmove a9"}, {"stop\nisready", "readyok"}, {"quit", ""}} {
		fmt.Fprintln(commands, step[0])
		if lines.Scan(); lines.Text() != step[1] || lines.Err() != nil {
			t.Fatalf("%q: got %q and %v, want %q", step[0], lines.Text(), lines.Err(), step[1])
		}
	}
}

func TestUGILimits(t *testing.T) {
	const ms = time.Millisecond
	for command, want := range map[string]solver.Limits{
		"movetime 100":                          {Time: 95 * ms},
		"movetime 0":                            {Time: ms / 2},
		"nodes 7 depth 500":                     {Nodes: 7, Depth: game.MaxPlies},
		"p1time 9 p2time 27000 p2inc 400":       {Time: 1295 * ms},
		"xtime 9 otime 1000 movestogo 1":        {Time: 495 * ms},
		"wtime 9 btime 100 binc 5000":           {Time: 45 * ms},
		"btime 27000 movetime 9000000000000000": {Time: 995 * ms},
	} {
		if _, searcher := runUGI(t, "position startpos moves e5\ngo "+command); !slices.Equal(searcher.limits, []solver.Limits{want}) {
			t.Errorf("go %s: got %+v, want %+v", command, searcher.limits, want)
		}
	}
}

func TestMateIsOnlyEverProved(t *testing.T) {
	open := solver.Unbounded()
	value := func(lower, upper solver.Score, expected float64) solver.Value {
		return solver.Value{Bounds: solver.Bounds{Lower: lower, Upper: upper}, Expected: expected}
	}
	for want, v := range map[string]solver.Value{
		"mate 4":             value(solver.WinIn(7), solver.WinIn(7), 1),
		"mate -3":            value(solver.LossIn(6), solver.LossIn(6), 0),
		"mate 5 lowerbound":  value(solver.WinIn(9), open.Upper, 1),
		"mate -1 upperbound": value(open.Lower, solver.LossIn(2), 0),
		"cp 0":               value(0, 0, 0.5),
		"cp 1600":            value(0, open.Upper, 0.9999999),
		"cp -191":            value(open.Lower, open.Upper, 0.25),
	} {
		if got := formatScore(v); got != want {
			t.Errorf("%+v: got %q, want %q", v, got, want)
		}
	}
}

func FuzzUGIPosition(f *testing.F) {
	f.Add("startpos moves f6 h7 d2")
	f.Add("fen 9/9/7o1/5x3/9/9/9/3x5/9 o 2 d2 moves c4")
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := parsePosition(strings.Fields(text), game.Standard); err == nil {
			if again, err := notation.ParsePosition(notation.FormatPosition(p)); err != nil || again != p {
				t.Errorf("%q gives a position that does not read back: %v", text, err)
			}
		}
	})
}
