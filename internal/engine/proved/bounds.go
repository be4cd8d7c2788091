package proved

// Bounds is all that is proved of a score: Lower ≤ score ≤ Upper. The zero
// value is a proved draw, so start from Unbounded.
type Bounds struct {
	Lower, Upper Score
}

// Unbounded returns the bounds of a position of which nothing is proved.
func Unbounded() Bounds { return Bounds{Lowest, Highest} }

// AtLeast returns a lower bound alone.
func AtLeast(s Score) Bounds { return Bounds{s, Highest} }

// AtMost returns an upper bound alone.
func AtMost(s Score) Bounds { return Bounds{Lowest, s} }

// Exactly returns the bounds of a known score.
func Exactly(s Score) Bounds { return Bounds{s, s} }

// Valid reports whether the bounds are on the scale and leave room for a score.
func (b Bounds) Valid() bool { return b.Lower.onScale() && b.Upper.onScale() && !b.Crossed() }

// Crossed reports a contradiction.
func (b Bounds) Crossed() bool { return b.Lower > b.Upper }

// Merge returns what both bounds prove together.
func (b Bounds) Merge(other Bounds) Bounds {
	return Bounds{max(b.Lower, other.Lower), min(b.Upper, other.Upper)}
}

// Negated returns the other side's view.
func (b Bounds) Negated() Bounds { return Bounds{-b.Upper, -b.Lower} }

// OfMove turns the bounds of a position into those of the move that led to it.
func (b Bounds) OfMove() Bounds { return Bounds{b.Upper.OfMove(), b.Lower.OfMove()} }

// AfterMove undoes OfMove.
func (b Bounds) AfterMove() Bounds { return Bounds{b.Upper.AfterMove(), b.Lower.AfterMove()} }

// Decides reports whether the bounds say if the score reaches the target.
func (b Bounds) Decides(target Score) bool { return b.Lower >= target || b.Upper < target }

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
	return b.Lower.Plies(), true
}

// PliesAtMost returns the proved limit on the length of a win or a loss. It
// equals Plies where that is known.
func (b Bounds) PliesAtMost() (int, bool) {
	switch {
	case b.Lower > 0:
		return b.Lower.Plies(), true
	case b.Upper < 0:
		return b.Upper.Plies(), true
	}
	return 0, false
}

// WinTakesAtLeast returns the fewest plies in which the side to move might still
// force a win. It reports false if a win is ruled out.
func (b Bounds) WinTakesAtLeast() (int, bool) {
	if b.Upper <= 0 {
		return 0, false
	}
	return b.Upper.Plies(), true
}

// PliesAtLeast returns the fewest plies in which either side might still force a
// win. It reports false for a draw.
func (b Bounds) PliesAtLeast() (int, bool) {
	win, mayWin := b.WinTakesAtLeast()
	if loss, mayLose := b.Negated().WinTakesAtLeast(); mayLose && (!mayWin || loss < win) {
		return loss, true
	}
	return win, mayWin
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
