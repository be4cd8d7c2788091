package match

import "math"

func shareOf(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

func eloOf(share float64) float64 { return 400 * math.Log10(share/(1-share)) }

// logLikelihood returns the log-likelihood of the pairs under the distribution that
// fits them best among those with the given mean share, which is at most 0: that of
// the best of all. The distribution weights outcome i by its count / (1 + tilt ×
// (its share − the mean)), with the tilt that makes the mean come out right.
func (s Score) logLikelihood(mean float64) float64 {
	// A trace of every outcome lets any mean be fitted.
	var counts [5]float64
	for i, count := range s.Pairs {
		counts[i] = max(float64(count), 1e-3)
	}
	tilt := bisect(-1/(1-mean), 1/mean, func(tilt float64) bool {
		excess := 0.0
		for i, count := range counts {
			excess += count * (pairShare(i) - mean) / (1 + tilt*(pairShare(i)-mean))
		}
		return excess > 0
	})
	sum := 0.0
	for i, count := range counts {
		sum -= count * math.Log1p(tilt*(pairShare(i)-mean))
	}
	return sum
}

// bisect returns the point between from and to at which holds stops holding.
func bisect(from, to float64, holds func(float64) bool) float64 {
	for range 50 {
		if middle := (from + to) / 2; holds(middle) {
			from = middle
		} else {
			to = middle
		}
	}
	return (from + to) / 2
}

// EloInterval returns the range of Elo that the pairs leave open, with 95% confidence.
// Unlike EloError it holds for a lopsided score, and for pairs that all ended alike.
// An end is infinite where one side has all the points.
func (s Score) EloInterval() (low, high float64) {
	if s.Games() == 0 {
		return math.Inf(-1), math.Inf(1)
	}
	drop := normalQuantile * normalQuantile / 2
	if _, varied := s.EloError(); !varied {
		drop = math.Log(20) // Beyond this, so long a run has less than one chance in twenty.
	}
	end := func(extreme float64) float64 {
		if s.Share() == extreme {
			return eloOf(extreme)
		}
		return eloOf(bisect(s.Share(), extreme, func(mean float64) bool { return s.logLikelihood(mean) > -drop }))
	}
	return end(0), end(1)
}
