package main

import "math"

// check is a proof's sampled and real nodes, as decimal logarithms.
type check struct{ sampled, real float64 }

// fit is a line through checks. Sampling counts a tree and no wrong turns, where the search has a table
// and does take some, so the two may drift apart with size. Both are noisy, and least squares would
// then flatten the line, so this is the reduced major axis.
type fit struct {
	count float64
	mean  check
	slope float64
	// spread is the deviation of a check from the line, and squares the sum of those of the sampled sizes.
	spread, squares float64
}

func fitOf(checks []check) fit {
	f := fit{count: float64(len(checks))}
	for _, c := range checks {
		f.mean = check{f.mean.sampled + c.sampled/f.count, f.mean.real + c.real/f.count}
	}
	var realSquares, misses float64
	for _, c := range checks {
		f.squares += square(c.sampled - f.mean.sampled)
		realSquares += square(c.real - f.mean.real)
	}
	f.slope = math.Sqrt(realSquares / f.squares)
	for _, c := range checks {
		misses += square(c.real - f.real(c.sampled))
	}
	f.spread = math.Sqrt(misses / (f.count - 2))
	return f
}

func (f fit) real(sampled float64) float64 { return f.mean.real + f.slope*(sampled-f.mean.sampled) }

// margin is half the 95% interval of real, if the line holds that far.
func (f fit) margin(sampled float64) float64 {
	return 2 * f.spread * math.Sqrt(1+1/f.count+square(sampled-f.mean.sampled)/f.squares)
}

func square(x float64) float64 { return x * x }
