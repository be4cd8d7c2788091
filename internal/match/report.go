package match

import (
	"math"
	"time"
)

// Report is the outcome of a match, in the form of its JSON. Scores are the first player's.
type Report struct {
	Rules    string          `json:"rules"`
	TC       string          `json:"tc,omitempty"`
	Games    int             `json:"games"`
	Wins     int             `json:"wins"`
	Draws    int             `json:"draws"`
	Losses   int             `json:"losses"`
	Score    float64         `json:"score"`
	Pairs    [5]int          `json:"pairs"`
	Elo      *float64        `json:"elo,omitempty"`
	EloError *float64        `json:"elo_error,omitempty"`
	EloLow   *float64        `json:"elo_low,omitempty"`
	EloHigh  *float64        `json:"elo_high,omitempty"`
	Stronger string          `json:"stronger,omitempty"`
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
		Rules: m.Openings[0].Start.Rules().String(), TC: m.Allowance.Clocks.String(),
		Games: s.Games(), Wins: s.Wins, Draws: s.Draws, Losses: s.Losses, Score: round(s.Share(), 4), Pairs: s.Pairs,
		SPRT: SPRTReport{test.Elo0, test.Elo1, round(test.LLR(s.Score), 2), round(llrBound, 2), test.Verdict(s.Score).String()},
	}
	if elo, ok := s.Elo(); ok {
		r.Elo = new(round(elo, 1))
	}
	if margin, ok := s.EloError(); ok {
		r.EloError = new(round(margin, 1))
	}
	low, high := s.EloInterval()
	r.EloLow, r.EloHigh = finite(low), finite(high)
	if low > 0 {
		r.Stronger = "first"
	} else if high < 0 {
		r.Stronger = "second"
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

func finite(elo float64) *float64 {
	if math.IsInf(elo, 0) {
		return nil
	}
	return new(round(elo, 1))
}

func milliseconds(d time.Duration) float64 { return round(d.Seconds()*1000, 1) }
