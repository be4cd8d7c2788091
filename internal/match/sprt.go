package match

import "math"

// SPRT is a sequential probability ratio test between two hypotheses: that the
// first entrant leads by Elo0 (H0), or by the larger Elo1 (H1). It is the
// generalised test on pairs that Michel Van den Bergh describes for Fishtest.
type SPRT struct {
	Elo0, Elo1 float64
}

// llrBound is the log-likelihood ratio that accepts H1, and its negative accepts
// H0. It is ln(0.95/0.05), so either verdict is wrong one time in twenty at most.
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
	// A trace of every outcome lets any mean be fitted.
	var counts [5]float64
	for i, count := range s.Pairs {
		counts[i] = max(float64(count), 1e-3)
	}
	return logLikelihood(counts, t.Elo1) - logLikelihood(counts, t.Elo0)
}

// logLikelihood returns, up to a constant, the log-likelihood of the counts under
// the distribution that fits them best among those with the given strength. That
// one weights outcome i by counts[i] / (1 + tilt × (its share − the mean)), with
// the tilt that makes the mean come out right.
func logLikelihood(counts [5]float64, elo float64) float64 {
	mean := 1 / (1 + math.Pow(10, -elo/400))
	low, high := -1/(1-mean), 1/mean
	for range 50 {
		tilt, excess := (low+high)/2, 0.0
		for i, count := range counts {
			excess += count * (pairShare(i) - mean) / (1 + tilt*(pairShare(i)-mean))
		}
		if excess > 0 {
			low = tilt
		} else {
			high = tilt
		}
	}
	tilt, sum := (low+high)/2, 0.0
	for i, count := range counts {
		sum -= count * math.Log1p(tilt*(pairShare(i)-mean))
	}
	return sum
}
