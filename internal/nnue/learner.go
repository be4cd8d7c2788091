package nnue

import "github.com/uttt-analyze/uttt-analyze/game"

// Learner is one thread's means of fine-tuning a copy as it searches.
type Learner struct {
	*Copy

	lanes, gradient Row
	evaluation      [1]Evaluation
}

// Rows is a position as a network has baked it: each board, the forced board, and the overviews.
type Rows [Places + 1]uint32

// NewRows returns the rows of a position, given its boards' and an evaluation that has its overviews.
func NewRows(boards *[9]uint32, forced int, e *Evaluation) (rows Rows) {
	*(*[9]uint32)(rows[:]), rows[9] = *boards, FreeMoveRow
	if forced != game.Free {
		rows[9] = WhileForced(boards[forced])
	}
	copy(rows[10:], e.added[2:])
	return rows
}

// Errors is how far each output should move, in units of 1/ErrorScale.
type Errors [Outputs]int16

// ErrorScale is the Errors of an output that is off by one.
const ErrorScale = 1 << 9

// Predict evaluates a position, for Correct to follow.
func (l *Learner) Predict(rules game.Rules, rows *Rows) *Output {
	l.Sum(&l.lanes, rules, rows[:])
	l.Forward(l.evaluation[:], &l.lanes)
	return &l.evaluation[0].Output
}

// Correct changes the rows, so that the outputs make up about so many thousandths of their errors.
// That is normalised least mean squares: a step is divided by the square of the gradient, so a
// sharp position teaches no more than a quiet one. Sums of the rows have to be made again.
func (l *Learner) Correct(rows *Rows, errors *Errors, thousandths int) {
	// The damping is a quarter of a usual gradient, and keeps a flat one from making a long step.
	const damping, finer = 5, ErrorScale / gradientScale
	// A smaller error makes a step that rounds to nothing.
	const least = ErrorScale / 8
	var size int64
	for _, e := range errors {
		size += int64(e) * int64(e)
	}
	if size < least*least {
		return
	}
	squares := int64(backward(&l.gradient, &l.back, errors, &l.evaluation[0], &l.lanes)) * finer * finer
	factor := int64(thousandths) * size * (LaneScale / gradientScale) << 15 / (1000 * int64(len(rows)) * (squares + damping*size))
	nudge(l.baked, rows, &l.gradient, int16(factor))
}
