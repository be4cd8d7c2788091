package engine

import "github.com/uttt-analyze/uttt-analyze/internal/engine/proved"

// Goal says how much a search has to prove before it stops.
type Goal uint8

// The goals are those of package solver, in its order.
const (
	GoalFastest Goal = iota
	GoalWin
	GoalResult
	GoalMoves
	GoalMoveResults
)

// precision is how much has to be proved of one value.
type precision uint8

const (
	winOrNot precision = iota
	resultOnly
	resultAndLength
)

func (want precision) metBy(b proved.Bounds) bool {
	switch want {
	case winOrNot:
		return b.Lower > 0 || b.Upper <= 0
	case resultOnly:
		return b.Result().Settled()
	default:
		return b.Exact()
	}
}

// nextFor reports whether the precision is the next step: a length comes after its result.
func (want precision) nextFor(b proved.Bounds) bool {
	return want != resultAndLength || b.Result().Settled()
}

// precision returns what the goal wants proved, and whether of every move.
func (g Goal) precision() (want precision, everyMove bool) {
	switch g {
	case GoalWin:
		return winOrNot, false
	case GoalResult:
		return resultOnly, false
	case GoalMoves:
		return resultAndLength, true
	case GoalMoveResults:
		return resultOnly, true
	default:
		return resultAndLength, false
	}
}

// precision is the goal's. Only proofs of the moves themselves can compare a few of them.
func (r *root) precision() (want precision, everyMove bool) {
	want, everyMove = r.request.Goal.precision()
	if r.restricted {
		return max(want, resultOnly), true
	}
	return want, everyMove
}

func (r *root) goalMet() bool {
	want, everyMove := r.precision()
	for i := range r.moves {
		if m := &r.moves[i]; everyMove && !m.excluded && !want.metBy(m.bounds) {
			return false
		}
	}
	return r.restricted || want.metBy(r.bounds())
}
