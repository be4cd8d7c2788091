package match

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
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

func TestAClearScoreGetsAClearVerdict(t *testing.T) {
	m := Match{Openings: []Line{{Start: game.Start(game.Standard)}}}
	for pairs, want := range map[[5]int][2]string{
		{99, 1, 0, 0, 0}:  {"H0", "the second is stronger, by "},
		{100, 0, 0, 0, 0}: {"H0", "the second is stronger, by at least 60"},
		{10, 0, 0, 0, 0}:  {"H0", "the second is stronger"},
		{0, 0, 0, 0, 100}: {"H1", "the first is stronger, by at least 60"},
		{0, 0, 0, 1, 14}:  {"H1", "the first is stronger, by "},
		{0, 2, 10, 8, 30}: {"H1", "the first is stronger, by "},
		{0, 0, 102, 0, 0}: {"H0", "between -10 and +10 Elo"},
		{0, 0, 10, 0, 0}:  {"undecided", "between -92 and +92 Elo"},
		{0, 0, 0, 0, 2}:   {"undecided", "SPRT    needs more games"},
		{5, 9, 20, 10, 6}: {"undecided", "neither is shown to be stronger"},
	} {
		if r := m.Report(Standing{Score: scoreOf(pairs)}, SPRT{0, 10}); r.SPRT.Verdict != want[0] || !strings.Contains(r.String(), want[1]) {
			t.Errorf("%v: want %q in\n%s", pairs, want, r)
		}
	}
}

func TestTheIntervalNearsTheErrorOnALongMatch(t *testing.T) {
	s := scoreOf([5]int{100, 2300, 5000, 2480, 120})
	elo, _ := s.Elo()
	margin, _ := s.EloError()
	if low, high := s.EloInterval(); math.Abs(elo-margin-low) > 0.01*margin || math.Abs(elo+margin-high) > 0.01*margin {
		t.Errorf("%v to %v, want about %v ± %v", low, high, elo, margin)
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
