package match

import (
	"math"
	"math/rand/v2"
	"testing"
)

// scoreOf takes a pair of one point to be two draws.
func scoreOf(pairs [5]int) Score {
	return Score{Wins: pairs[3] + 2*pairs[4], Draws: pairs[1] + 2*pairs[2] + pairs[3], Losses: 2*pairs[0] + pairs[1], Pairs: pairs}
}

func TestEloAndErrorAgreeWithAHandCalculation(t *testing.T) {
	// The mean is 0.75 and the deviation 0.25, so the standard error of 100 pairs is 0.025.
	s := scoreOf([5]int{0, 0, 50, 0, 50})
	if got, want := s.String(), "+100 =100 -0, +190.8 ± 45.4 Elo"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoFigureIsGivenWhereThereIsNone(t *testing.T) {
	for pairs, want := range map[[5]int]string{
		{}:              "+0 =0 -0",
		{0, 0, 0, 0, 3}: "+6 =0 -0",
		{3, 0, 0, 0, 0}: "+0 =0 -6",
		{0, 0, 3, 0, 0}: "+0 =6 -0, +0.0 Elo",
	} {
		s := scoreOf(pairs)
		if got := s.String(); got != want {
			t.Errorf("%v: got %q, want %q", pairs, got, want)
		}
		if test := (SPRT{0, 10}); test.Verdict(s) != Undecided || math.IsNaN(test.LLR(s)) {
			t.Errorf("%v: LLR %v from so few games", pairs, test.LLR(s))
		}
	}
}

func TestLLRNearsTheNormalApproximation(t *testing.T) {
	s := scoreOf([5]int{100, 2300, 5000, 2480, 120})
	mean, variance := s.Share(), 0.0
	for i, count := range s.Pairs {
		variance += float64(count) / 10_000 * math.Pow(float64(i)/4-mean, 2)
	}
	share1 := 1 / (1 + math.Pow(10, -5.0/400))
	want := 10_000 * (share1 - 0.5) * (2*mean - 0.5 - share1) / (2 * variance)
	if got := (SPRT{0, 5}).LLR(s); math.Abs(got-want) > 0.01*want {
		t.Errorf("LLR %v, want about %v", got, want)
	}
}

func TestSPRTIsSeldomWrong(t *testing.T) {
	const trials = 100
	test := SPRT{0, 50}
	for elo, right := range map[float64]Verdict{0: AcceptH0, 50: AcceptH1} {
		random := rand.New(rand.NewPCG(1, uint64(elo)))
		share, wrong := 1/(1+math.Pow(10, -elo/400)), 0
		for range trials {
			var pairs [5]int
			for test.Verdict(scoreOf(pairs)) == Undecided {
				halfPoints := 0
				for range 4 {
					if random.Float64() < share {
						halfPoints++
					}
				}
				pairs[halfPoints]++
			}
			if test.Verdict(scoreOf(pairs)) != right {
				wrong++
			}
		}
		if wrong > trials/10 {
			t.Errorf("at %v Elo, %d of %d verdicts are wrong", elo, wrong, trials)
		}
	}
}
