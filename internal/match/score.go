package match

import (
	"fmt"
	"math"
)

// normalQuantile is the standard errors on each side of a 95% confidence interval.
const normalQuantile = 1.959964

// Score holds the results of a match. The two games of a pair share an opening
// and are not independent, so all statistics take the pair as the unit.
type Score struct {
	Wins, Draws, Losses int
	// Pairs counts the pairs that gave 0, ½, 1, 1½ and 2 points.
	Pairs [5]int
}

// Games returns the number of games.
func (s Score) Games() int { return s.Wins + s.Draws + s.Losses }

// Share returns the share of the points, from 0 to 1; a half before any game.
func (s Score) Share() float64 {
	if s.Games() == 0 {
		return 0.5
	}
	return (float64(s.Wins) + float64(s.Draws)/2) / float64(s.Games())
}

// Elo returns the difference in strength. There is none to give before any
// game, or when one side has all the points.
func (s Score) Elo() (elo float64, ok bool) {
	share := s.Share()
	if s.Games() == 0 || share == 0 || share == 1 {
		return 0, false
	}
	return eloOf(share), true
}

// EloError returns half the width of the 95% confidence interval of Elo. There
// is none to give while all pairs have ended alike.
func (s Score) EloError() (margin float64, ok bool) {
	share, squares := s.Share(), 0.0
	for i, count := range s.Pairs {
		squares += float64(count) * (pairShare(i) - share) * (pairShare(i) - share)
	}
	if squares == 0 {
		return 0, false
	}
	standardError := math.Sqrt(squares) / float64(s.Games()/2)
	eloPerShare := 400 / (math.Ln10 * share * (1 - share))
	return normalQuantile * standardError * eloPerShare, true
}

func pairShare(halfPoints int) float64 { return float64(halfPoints) / 4 }

// String returns a summary such as "+30 =20 -10, +120.4 ± 70.2 Elo".
func (s Score) String() string {
	text := fmt.Sprintf("+%d =%d -%d", s.Wins, s.Draws, s.Losses)
	elo, ok := s.Elo()
	if !ok {
		return text
	}
	if margin, ok := s.EloError(); ok {
		return fmt.Sprintf("%s, %+.1f ± %.1f Elo", text, elo, margin)
	}
	return fmt.Sprintf("%s, %+.1f Elo", text, elo)
}
