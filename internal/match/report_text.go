package match

import (
	"fmt"
	"math"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// String returns the report for a person to read.
func (r Report) String() string {
	var text strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "%-8s%s\n", label, fmt.Sprintf(format, args...))
	}
	row("First", "%s", render.Safe(r.Players[0].Name))
	row("Second", "%s", render.Safe(r.Players[1].Name))
	if r.TC != "" {
		row("Clocks", "%s seconds", r.TC)
	}
	row("Games", "%d under %s rules: the first won %d, drew %d and lost %d (%.1f%%)", r.Games, r.Rules, r.Wins, r.Draws, r.Losses, 100*r.Score)
	row("Pairs", "%s (with 0, 0.5, 1, 1.5 and 2 points)", strings.Trim(fmt.Sprint(r.Pairs), "[]"))
	row("Elo", "%s", r.eloWords())
	row("SPRT", "%s (H0 %+g Elo, H1 %+g Elo, LLR %.2f, bounds ±%.2f)", r.SPRT.words(), r.SPRT.Elo0, r.SPRT.Elo1, r.SPRT.LLR, r.SPRT.Bound)
	row("Verdict", "%s (95%% confidence)", r.verdictWords())
	text.WriteString("\n")
	row("", "time losses  crashes  illegal moves  left opening  mean ms  longest ms")
	for i, p := range r.Players {
		row([]string{"First", "Second"}[i], "%11d  %7d  %13d  %12d  %7.1f  %10.1f", p.TimeLosses, p.Crashes, p.IllegalMoves, p.LeftOpenings, p.MeanMs, p.LongestMs)
	}
	return text.String()
}

// lopsidedShare is the score below which an error that is the same both ways misleads.
const lopsidedShare = 0.05

func (r *Report) eloWords() string {
	switch {
	case r.Games == 0:
		return "unknown"
	case r.Elo == nil:
		return "beyond measure, as one side has all the points"
	case r.EloError == nil, r.Stronger != "" && *r.EloError >= math.Abs(*r.Elo), min(r.Score, 1-r.Score) < lopsidedShare:
		return fmt.Sprintf("%+.1f for the first", *r.Elo)
	}
	return fmt.Sprintf("%+.1f ± %.1f for the first (95%% confidence)", *r.Elo, *r.EloError)
}

func (r *Report) verdictWords() string {
	switch low, high := r.EloLow, r.EloHigh; {
	case r.Stronger == "first" && high == nil:
		return fmt.Sprintf("the first is stronger, by at least %.0f Elo", *low)
	case r.Stronger == "first":
		return fmt.Sprintf("the first is stronger, by %.0f to %.0f Elo", *low, *high)
	case r.Stronger == "second" && low == nil:
		return fmt.Sprintf("the second is stronger, by at least %.0f Elo", -*high)
	case r.Stronger == "second":
		return fmt.Sprintf("the second is stronger, by %.0f to %.0f Elo", -*high, -*low)
	case low == nil || high == nil:
		return "too few games to tell"
	default:
		return fmt.Sprintf("neither is shown to be stronger: the first is between %+.0f and %+.0f Elo", *low, *high)
	}
}

func (s SPRTReport) words() string {
	if s.Verdict == Undecided.String() {
		return "needs more games"
	}
	return s.Verdict + " accepted"
}
