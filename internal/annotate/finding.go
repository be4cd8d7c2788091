package annotate

import (
	"cmp"
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Finding is what is known of one position, for the side to move.
type Finding struct {
	// Value is that of the best move, which secures what it shows as proved, and
	// leaves open whatever more another move might reach.
	solver.Value
	// Moves holds every legal move, best first.
	Moves []solver.MoveValue
	// Depth is what the position's search reached with every move.
	Depth int
	// Book says that the estimates are the opening book's.
	Book bool
	// Skipped says that an interrupt left no time to search, so estimates are guesses.
	Skipped bool
}

func newFinding(a solver.Analysis) Finding {
	f := Finding{Value: a.Value, Moves: slices.Clone(a.Moves), Depth: a.Depth, Book: a.BookNodes > 0}
	f.rank(game.NoMove)
	return f
}

func (f *Finding) move(m game.Move) *solver.MoveValue {
	return &f.Moves[slices.IndexFunc(f.Moves, func(v solver.MoveValue) bool { return v.Move == m })]
}

func (f *Finding) allMoves(test func(solver.Bounds) bool) bool {
	return !slices.ContainsFunc(f.Moves, func(v solver.MoveValue) bool { return !test(v.Bounds) })
}

func settled(b solver.Bounds) bool { return b.Result().Settled() }

// proved returns all that the moves prove of the position. That is more than its
// Value shows where a sure draw is passed over for a hope of a win.
func (f *Finding) proved() solver.Bounds {
	b := f.Bounds
	for _, v := range f.Moves {
		b.Lower = max(b.Lower, v.Lower)
	}
	return b
}

// absorb adds another search of the position. Proofs add up. Estimates all come
// from the deeper search, so that the moves still compare.
func (f *Finding) absorb(other Finding) {
	if other.Depth >= f.Depth {
		*f, other = other, *f
	}
	f.absorbProofs(other.Moves)
}

func (f *Finding) absorbProofs(moves []solver.MoveValue) {
	for _, v := range moves {
		learn(f.move(v.Move), v)
	}
	f.rank(game.NoMove)
}

// learn adds what another search proved of a move. The solver vouches for a proved
// line only under the bounds that it came with, so the two are never parted.
func learn(v *solver.MoveValue, other solver.MoveValue) {
	switch {
	case settled(other.Bounds):
		if !settled(v.Bounds) || other.Upper-other.Lower < v.Upper-v.Lower || len(v.Line) == 1 && other.Merge(v.Bounds) == other.Bounds {
			*v = other
		}
	case !settled(v.Bounds):
		if merged := v.Merge(other.Bounds); merged.Valid() {
			v.Value = valueOf(merged, v.Expected)
		}
		if settled(v.Bounds) {
			v.Line = v.Line[:1]
		}
	}
}

// rank puts the best move first, of equal ones the favoured, and values the position by it.
func (f *Finding) rank(favoured game.Move) {
	if len(f.Moves) == 0 {
		return
	}
	reach := f.Moves[0].Upper
	for i := range f.Moves {
		v := &f.Moves[i]
		v.Value, reach = valueOf(v.Bounds, v.Expected), max(reach, v.Upper)
		if v.Move == favoured {
			first := *v
			copy(f.Moves[1:], f.Moves[:i])
			f.Moves[0] = first
		}
	}
	slices.SortStableFunc(f.Moves, func(a, b solver.MoveValue) int {
		return cmp.Or(cmp.Compare(b.Expected, a.Expected), cmp.Compare(pace(b.Bounds), pace(a.Bounds)), cmp.Compare(sureness(b.Bounds), sureness(a.Bounds)))
	})
	f.Value = valueOf(solver.Bounds{Lower: f.Moves[0].Lower, Upper: reach}, f.Moves[0].Expected)
}

// pace ranks quick wins above slow ones, and slow losses above quick ones.
func pace(b solver.Bounds) solver.Score { return max(b.Lower, min(b.Upper, 0)) }

// sureness decides between moves that look alike: a sure draw comes before an open
// result, and a loss in n before a loss in at most n.
func sureness(b solver.Bounds) int {
	if b.Exact() && b.Upper < 0 {
		return 0
	}
	return floor(b)
}

// floor and ceiling are the worst and the best result that the bounds leave
// open: −1 for a loss, 0 for a draw and 1 for a win.
func floor(b solver.Bounds) int   { return cmp.Compare(b.Lower, 0) }
func ceiling(b solver.Bounds) int { return cmp.Compare(b.Upper, 0) }

// valueOf fits an expected score to bounds. An estimate stays clear of the scores
// of a win, a draw and a loss. It is kept to the four places that are printed, so
// that a mark always follows from the figures beside it.
func valueOf(b solver.Bounds, expected float64) solver.Value {
	const margin, scale = 0.001, 10000
	least, most := float64(floor(b)+1)/2, float64(ceiling(b)+1)/2
	if least < most {
		if math.Abs(expected-0.5) < margin {
			expected = 0.5 + math.Copysign(margin, expected-0.5)
		}
		least, most = least+margin, most-margin
	}
	return solver.Value{Bounds: b, Expected: math.Round(min(max(expected, least), most)*scale) / scale}
}
