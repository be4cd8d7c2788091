package match

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// SPRT is a sequential probability ratio test between two hypotheses: that the
// first entrant leads by Elo0 or less (H0), or by the larger Elo1 or more (H1). It is the
// generalised test on pairs that Michel Van den Bergh describes for Fishtest.
type SPRT struct {
	Elo0, Elo1 float64
}

// ParseSPRT reads "ELO0,ELO1".
func ParseSPRT(text string) (SPRT, error) {
	const mostElo = 1000
	first, second, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if err0 == nil && err1 == nil && elo0 < elo1 && max(math.Abs(elo0), math.Abs(elo1)) <= mostElo {
		return SPRT{elo0, elo1}, nil
	}
	return SPRT{}, fmt.Errorf("it must be two numbers within ±%d, the smaller first, such as 0,10", mostElo)
}

// llrBound is the log-likelihood ratio that accepts H1, and its negative accepts
// H0. It is ln(0.95/0.05), so either verdict is wrong about one time in twenty.
const llrBound = 2.9444389791664403

// Verdict is what an SPRT concludes.
type Verdict uint8

// Undecided means that more games are needed.
const (
	Undecided Verdict = iota
	AcceptH0
	AcceptH1
)

func (v Verdict) String() string { return [...]string{"undecided", "H0", "H1"}[v] }

// Verdict returns the hypothesis that the score supports, if it is clear.
func (t SPRT) Verdict(s Score) Verdict {
	switch llr := t.LLR(s); {
	case llr >= llrBound:
		return AcceptH1
	case llr <= -llrBound:
		return AcceptH0
	}
	return Undecided
}

// LLR returns the logarithm of how much likelier the score is under H1 than under H0.
func (t SPRT) LLR(s Score) float64 {
	if s.Games() == 0 {
		return 0
	}
	share0, share1 := shareOf(t.Elo0), shareOf(t.Elo1)
	under0, under1 := s.logLikelihood(share0), s.logLikelihood(share1)
	if s.Share() < share0 {
		under0 = max(under0, -hindsightCost)
	} else if s.Share() > share1 {
		under1 = max(under1, -hindsightCost)
	}
	return under1 - under0
}

// hindsightCost is the log-likelihood that a hypothesis pays for taking the Elo that
// was seen, where that lies beyond its own. Without that choice a rout says little:
// it is about as unlikely at 0 Elo as at 10. Without the cost, early luck would decide.
const hindsightCost = 4
