package match

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// Report is the outcome of a match, in the form of its JSON. Scores are the first player's.
type Report struct {
	Rules    string          `json:"rules"`
	Games    int             `json:"games"`
	Wins     int             `json:"wins"`
	Draws    int             `json:"draws"`
	Losses   int             `json:"losses"`
	Score    float64         `json:"score"`
	Pairs    [5]int          `json:"pairs"`
	Elo      *float64        `json:"elo,omitempty"`
	EloError *float64        `json:"elo_error,omitempty"`
	SPRT     SPRTReport      `json:"sprt"`
	Players  [2]PlayerReport `json:"players"`
}

// SPRTReport is the state of the test.
type SPRTReport struct {
	Elo0    float64 `json:"elo0"`
	Elo1    float64 `json:"elo1"`
	LLR     float64 `json:"llr"`
	Bound   float64 `json:"bound"`
	Verdict string  `json:"verdict"`
}

// PlayerReport is the conduct of one entrant.
type PlayerReport struct {
	Name         string  `json:"name"`
	TimeLosses   int     `json:"time_losses"`
	Crashes      int     `json:"crashes"`
	IllegalMoves int     `json:"illegal_moves"`
	LeftOpenings int     `json:"left_openings"`
	MeanMs       float64 `json:"mean_ms"`
	LongestMs    float64 `json:"longest_ms"`
}

// Report sums up a standing of this match.
func (m *Match) Report(s Standing, test SPRT) Report {
	r := Report{
		Rules: m.Openings[0].Start.Rules().String(),
		Games: s.Games(), Wins: s.Wins, Draws: s.Draws, Losses: s.Losses, Score: round(s.Share(), 4), Pairs: s.Pairs,
		SPRT: SPRTReport{test.Elo0, test.Elo1, round(test.LLR(s.Score), 2), round(llrBound, 2), test.Verdict(s.Score).String()},
	}
	if elo, ok := s.Elo(); ok {
		r.Elo = new(round(elo, 1))
	}
	if margin, ok := s.EloError(); ok {
		r.EloError = new(round(margin, 1))
	}
	for i, c := range s.Conduct {
		r.Players[i] = PlayerReport{
			Name:       m.Entrants[i].Name,
			TimeLosses: c.Forfeits[OutOfTime], Crashes: c.Forfeits[Crash], IllegalMoves: c.Forfeits[IllegalMove],
			LeftOpenings: c.LeftOpenings, MeanMs: milliseconds(c.Times.mean()), LongestMs: milliseconds(c.Times.Longest),
		}
	}
	return r
}

func round(x float64, decimals int) float64 {
	return math.Round(x*math.Pow10(decimals))/math.Pow10(decimals) + 0 // Adding zero turns -0 into 0.
}

func milliseconds(d time.Duration) float64 { return round(d.Seconds()*1000, 1) }

// String returns the report for a person to read.
func (r Report) String() string {
	var text strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "%-8s%s\n", label, fmt.Sprintf(format, args...))
	}
	row("First", "%s", render.Safe(r.Players[0].Name))
	row("Second", "%s", render.Safe(r.Players[1].Name))
	row("Games", "%d under %s rules: the first won %d, drew %d and lost %d (%.1f%%)", r.Games, r.Rules, r.Wins, r.Draws, r.Losses, 100*r.Score)
	row("Pairs", "%s (with 0, 0.5, 1, 1.5 and 2 points)", strings.Trim(fmt.Sprint(r.Pairs), "[]"))
	row("Elo", "%s", r.eloWords())
	row("SPRT", "%s (H0 %+g Elo, H1 %+g Elo, LLR %.2f, bounds ±%.2f)", r.SPRT.words(), r.SPRT.Elo0, r.SPRT.Elo1, r.SPRT.LLR, r.SPRT.Bound)
	text.WriteString("\n")
	row("", "time losses  crashes  illegal moves  left opening  mean ms  longest ms")
	for i, p := range r.Players {
		row([]string{"First", "Second"}[i], "%11d  %7d  %13d  %12d  %7.1f  %10.1f", p.TimeLosses, p.Crashes, p.IllegalMoves, p.LeftOpenings, p.MeanMs, p.LongestMs)
	}
	return text.String()
}

func (r *Report) eloWords() string {
	switch {
	case r.Games == 0:
		return "unknown"
	case r.Elo == nil:
		return "beyond measure, as one side has all the points"
	case r.EloError == nil:
		return fmt.Sprintf("%+.1f for the first, with no error to give, as all pairs ended alike", *r.Elo)
	}
	return fmt.Sprintf("%+.1f ± %.1f for the first (95%% confidence)", *r.Elo, *r.EloError)
}

func (s SPRTReport) words() string {
	if s.Verdict == Undecided.String() {
		return s.Verdict
	}
	return s.Verdict + " accepted"
}
