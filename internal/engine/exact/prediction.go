package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Prediction is what the guide predicts for the side to move. An attacker succeeds
// by winning, and a defender by not losing.
type Prediction struct {
	// Logit is that of the chance of success.
	Logit float32
	// Success and Failure are the natural logs of the size of each proof.
	Success, Failure float32
}

// sure is the logit of what is proved.
const sure = 12

// GuideOutputs returns where the guide network keeps the fields of a Prediction, side by side.
func GuideOutputs(attacking bool) (logit, success, failure int) {
	if attacking {
		return 1, 2, 3
	}
	return 4, 5, 6
}

// fieldsOf returns those of an evaluation.
func fieldsOf(e *nnue.Evaluation, attacking bool) *[nnue.GuideFields]int32 {
	first, _, _ := GuideOutputs(attacking)
	return (*[nnue.GuideFields]int32)(e.Output[first:])
}

func predictionOf(e *nnue.Evaluation, attacking bool) Prediction {
	out := fieldsOf(e, attacking)
	return Prediction{float32(out[0]) / nnue.OutputScale, float32(max(out[1], 0)) / nnue.OutputScale, float32(max(out[2], 0)) / nnue.OutputScale}
}

// Settled returns the prediction with its chance replaced by a proved result.
func (o Prediction) Settled(succeeds bool) Prediction {
	if o.Logit = -sure; succeeds {
		o.Logit = sure
	}
	return o
}

// caution is the power of a doubt in the cost of a proof.
const caution = 2

// dearness is the logarithm of what it costs to count on the side to move failing.
func (o Prediction) dearness() float32 { return o.Failure + caution*softplus(o.Logit) }

// outputs undoes predictionOf.
func (o Prediction) outputs() [nnue.GuideFields]int32 {
	return [...]int32{int32(o.Logit * nnue.OutputScale), int32(o.Success * nnue.OutputScale), int32(o.Failure * nnue.OutputScale)}
}

// Prospect is a move, and the prediction of the opponent after it.
type Prospect struct {
	Move game.Move
	Prediction
	// View is what the guide said before any refiner or lookahead.
	View nnue.View
}

// Backup returns the prediction that follows from a position's prospects, and the
// index of the one that a proof would try first, or -1 if there is none. Success
// takes one move that the opponent fails after, and failure takes them all.
func Backup(prospects []Prospect) (Prediction, int) {
	logit, failure, least, best := float32(-sure), float32(1), infinite, -1
	for i := range prospects {
		next := &prospects[i]
		if -next.Logit > logit {
			logit = -next.Logit
		}
		failure += exp(next.Success)
		if delta := next.dearness(); delta < least {
			least, best = delta, i
		}
	}
	o := Prediction{Logit: logit, Failure: float32(math.Log(float64(failure)))}
	if best >= 0 {
		// A move that is less sure than the surest may have to be paid for in vain.
		o.Success = softplus(least - caution*softplus(-logit))
	}
	return o, best
}

// Plain reports whether static tests answer the question, so that the guide is never asked it.
func Plain(p *game.Position, q proved.Question) bool {
	return q.AnsweredBy(static(p, q.Attacker).Bounds, p.ToMove())
}
