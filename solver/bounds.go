package solver

import "github.com/uttt-analyze/uttt-analyze/internal/engine/proved"

// Score is an exact value for the side to move, on one scale on which more is
// better: 100−n wins in n plies, 0 draws, and n−100 loses in n plies. The
// numbers are part of stored formats.
type Score int8

// WinIn returns the score of a win in so many plies.
func WinIn(plies int) Score { return Score(proved.WinIn(plies)) }

// LossIn returns the score of a loss in so many plies.
func LossIn(plies int) Score { return Score(proved.LossIn(plies)) }

// Bounds is all that is proved of a value: Lower ≤ value ≤ Upper. The zero
// value is a proved draw, so start from Unbounded.
type Bounds struct {
	Lower, Upper Score
}

// Unbounded returns the bounds of a position of which nothing is proved.
func Unbounded() Bounds { return boundsOf(proved.Unbounded()) }

// Valid reports whether the bounds are on the scale and leave room for a value.
func (b Bounds) Valid() bool { return b.inner().Valid() }

// Merge returns what both bounds prove together. It is not Valid if they
// contradict each other.
func (b Bounds) Merge(other Bounds) Bounds { return boundsOf(b.inner().Merge(other.inner())) }

// OfMove turns the bounds of a position into those of the move that led to it:
// the other side's view, and one ply longer.
func (b Bounds) OfMove() Bounds { return boundsOf(b.inner().OfMove()) }

// AfterMove undoes OfMove.
func (b Bounds) AfterMove() Bounds { return boundsOf(b.inner().AfterMove()) }

// Result returns the outcome that the bounds prove.
func (b Bounds) Result() Result { return Result(b.inner().Result()) }

// Exact reports whether the result is proved, and for a win or a loss its length too.
func (b Bounds) Exact() bool { return b.inner().Exact() }

// Plies returns the exact length of a win or a loss, if that is proved.
func (b Bounds) Plies() (int, bool) { return b.inner().Plies() }

// PliesAtMost returns the proved limit on the length of a win or a loss. It
// equals Plies where that is known.
func (b Bounds) PliesAtMost() (int, bool) { return b.inner().PliesAtMost() }

// PliesAtLeast returns the number of plies short of which neither side can force
// a win. For a win or a loss it is the counterpart of PliesAtMost, and equals Plies
// where that is known. For any other result it is how long a win would take, if
// there is one: a search that finds none within n plies makes it more than n. It
// reports false for a draw.
func (b Bounds) PliesAtLeast() (int, bool) { return b.inner().PliesAtLeast() }

// WinTakesAtLeast is PliesAtLeast for a win of the side to move alone, which is
// all that GoalWin asks about. It reports false if that win is ruled out.
func (b Bounds) WinTakesAtLeast() (int, bool) { return b.inner().WinTakesAtLeast() }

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
func (r Result) Settled() bool { return proved.Result(r).Settled() }

// String returns "unknown", "win", "draw", "loss", "no-win" or "no-loss".
func (r Result) String() string { return proved.Result(r).String() }
