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

func predictionOf(e *nnue.Evaluation, attacking bool) Prediction {
	logit, success, failure := GuideOutputs(attacking)
	out := &e.Output
	return Prediction{float32(out[logit]) / nnue.OutputScale, float32(max(out[success], 0)) / nnue.OutputScale, float32(max(out[failure], 0)) / nnue.OutputScale}
}

// Settled returns the prediction with its chance replaced by a proved result.
func (o Prediction) Settled(succeeds bool) Prediction {
	if o.Logit = -sure; succeeds {
		o.Logit = sure
	}
	return o
}

// Prospect is a move, and the prediction of the opponent after it.
type Prospect struct {
	Move game.Move
	Prediction
}

// Backup returns the prediction that follows from a position's prospects, and the
// index of the one that a proof would try first, or -1 if there is none. Success
// takes one move that the opponent fails after, and failure takes them all.
func Backup(prospects []Prospect) (Prediction, int) {
	const caution = 2
	logit, failure, least, best := float32(-sure), float32(1), infinite, -1
	for i := range prospects {
		next := &prospects[i]
		if -next.Logit > logit {
			logit = -next.Logit
		}
		failure += exp(next.Success)
		if delta := next.Failure + caution*softplus(next.Logit); delta < least {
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

// Prospects gives the guide's view of each move of an ongoing position that static
// tests leave open, after following the best for up to so many plies. Training teaches the guide their Backup.
// If a move succeeds outright, it returns true instead. The prover must be AlwaysGuided.
func (pr *Prover) Prospects(p *game.Position, q proved.Question, plies int, room []Prospect) ([]Prospect, bool) {
	pr.setRoot(p, q)
	return pr.prospects(0, plies, room[:0])
}

func (pr *Prover) prospects(ply, plies int, prospects []Prospect) ([]Prospect, bool) {
	count, score, _ := pr.position.Expand()
	if score >= pr.position.Target(ply) {
		return nil, true
	}
	evaluations := pr.position.Evaluate(count)
	for i := range evaluations {
		prospects = append(prospects, Prospect{pr.position.Children[i], predictionOf(&evaluations[i], pr.position.Target(ply+1) > 0)})
	}
	var deepened [game.MaxPlies]bool
	for i := contender(prospects, &deepened); plies > 1 && i >= 0; i = contender(prospects, &deepened) {
		next := Prediction{}.Settled(true)
		pr.position.Play(prospects[i].Move)
		if deeper, succeeds := pr.prospects(ply+1, plies-1, prospects[len(prospects):]); !succeeds {
			next, _ = Backup(deeper)
		}
		pr.position.Undo()
		prospects[i].Prediction, deepened[i] = next, true
		if next.Logit < -evident {
			break
		}
		plies--
	}
	return prospects, false
}

// evident is the logit from which a closer look would change little.
const evident = 4

// contender returns the most promising prospect that has not had a closer look,
// or -1 if one that has is clearly better.
func contender(prospects []Prospect, deepened *[game.MaxPlies]bool) int {
	const margin = 0.5
	best, bar := -1, float32(infinite)
	for i := range prospects {
		if deepened[i] {
			bar = min(bar, prospects[i].Logit+margin)
		} else if best < 0 || prospects[i].Logit < prospects[best].Logit {
			best = i
		}
	}
	if best < 0 || prospects[best].Logit > bar {
		return -1
	}
	return best
}

// Plain reports whether static tests answer the question, so that the guide is never asked it.
func Plain(p *game.Position, q proved.Question) bool {
	return q.AnsweredBy(static(p, q.Attacker).Bounds, p.ToMove())
}
