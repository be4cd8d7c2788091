package solver

import "github.com/uttt-analyze/uttt-analyze/game"

// Score is an exact value for the side to move, on one scale on which more is
// better: 100−n wins in n plies, 0 draws, and n−100 loses in n plies. The
// numbers are part of stored formats.
type Score int8

const (
	topScore    Score = 100
	slowestWin        = topScore - game.MaxPlies
	slowestLoss       = -slowestWin
)

// WinIn returns the score of a win in so many plies.
func WinIn(plies int) Score { return topScore - Score(plies) }

// LossIn returns the score of a loss in so many plies.
func LossIn(plies int) Score { return -WinIn(plies) }

func (s Score) plies() int { return int(topScore - max(s, -s)) }

// Bounds is all that is proved of a value: Lower ≤ value ≤ Upper. The zero
// value is a proved draw, so start from Unbounded.
type Bounds struct {
	Lower, Upper Score
}

// Unbounded returns the bounds of a position of which nothing is proved.
func Unbounded() Bounds { return Bounds{-topScore, topScore} }

// Valid reports whether the bounds are on the scale and leave room for a value.
func (b Bounds) Valid() bool {
	onScale := func(s Score) bool {
		return s == 0 || slowestWin <= s && s <= topScore || -topScore <= s && s <= slowestLoss
	}
	return onScale(b.Lower) && onScale(b.Upper) && b.Lower <= b.Upper
}

// Merge returns what both bounds prove together. It is not Valid if they
// contradict each other.
func (b Bounds) Merge(other Bounds) Bounds {
	return Bounds{max(b.Lower, other.Lower), min(b.Upper, other.Upper)}
}

// OfMove turns the bounds of a position into those of the move that led to it:
// the other side's view, and one ply longer.
func (b Bounds) OfMove() Bounds { return Bounds{b.Upper.ofMove(), b.Lower.ofMove()} }

func (s Score) ofMove() Score {
	switch {
	case s > 0:
		return min(1-s, slowestLoss)
	case s < 0:
		return max(-1-s, slowestWin)
	}
	return 0
}

// AfterMove undoes OfMove.
func (b Bounds) AfterMove() Bounds { return Bounds{b.Upper.afterMove(), b.Lower.afterMove()} }

func (s Score) afterMove() Score {
	switch {
	case s > 0:
		return max(-s-1, -topScore)
	case s < 0:
		return min(-s+1, topScore)
	}
	return 0
}

// Result returns the outcome that the bounds prove.
func (b Bounds) Result() Result {
	switch {
	case b.Lower > 0:
		return Win
	case b.Upper < 0:
		return Loss
	case b.Lower == 0 && b.Upper == 0:
		return Draw
	case b.Upper == 0:
		return NoWin
	case b.Lower == 0:
		return NoLoss
	}
	return Unknown
}

// Exact reports whether the result is proved, and for a win or a loss its length too.
func (b Bounds) Exact() bool { return b.Lower == b.Upper }

// Plies returns the exact length of a win or a loss, if that is proved.
func (b Bounds) Plies() (int, bool) {
	if !b.Exact() || b.Lower == 0 {
		return 0, false
	}
	return b.Lower.plies(), true
}

// PliesAtMost returns the proved limit on the length of a win or a loss. It
// equals Plies where that is known.
func (b Bounds) PliesAtMost() (int, bool) {
	switch {
	case b.Lower > 0:
		return b.Lower.plies(), true
	case b.Upper < 0:
		return b.Upper.plies(), true
	}
	return 0, false
}

// Result is a proved outcome for the side to move, or that makes the move.
type Result uint8

// NoWin is a draw or a loss, and NoLoss a draw or a win.
const (
	Unknown Result = iota
	Win
	Draw
	Loss
	NoWin
	NoLoss
)

// Settled reports whether the result is a win, a draw or a loss.
func (r Result) Settled() bool { return r == Win || r == Draw || r == Loss }

func (r Result) String() string {
	return [...]string{"unknown", "win", "draw", "loss", "no-win", "no-loss"}[r]
}
