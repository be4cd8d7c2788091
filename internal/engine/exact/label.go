package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// teach backs up the node in hand as the search leaves it, and labels some on their first visit.
// Large ones are few, and matter most. They are picked by the guess, as the outcome would bias the labels.
func (pr *Prover) teach(ply int, n *node, children []node, guess *sizes) {
	const leastCredit = 2
	if n.backUp(children); !guess.guessed {
		return
	}
	n.sizes.temper(guess)
	pr.student.corrections.learn(&pr.position, &n.sizes, guess)
	creditPerLabel := pr.creditPerLabel()
	if pr.credit += min(leastCredit+guess.doublings(), creditPerLabel); pr.credit >= creditPerLabel {
		pr.credit -= creditPerLabel
		pr.student.learn(&pr.position, label{pr.position.Rows(), n.sizes, n.refined, pr.position.Target(ply) > 0}, pr.scale.rate)
	}
}

// creditPerLabel doubles in a long proof, whose guide has little left to learn. It does so from the start where
// a label takes rows out of another core's cache, and the other brings labels too.
func (pr *Prover) creditPerLabel() uint32 {
	const atFirst, longFrom = 10, 1 << 20
	if pr.pace() > 1 || pr.student.visits >= longFrom {
		return 2 * atFirst
	}
	return atFirst
}

// label is a position, and what the search has found of it.
type label struct {
	rows nnue.Rows
	sizes
	refined   nnue.View
	attacking bool
}

func (l *label) errors(out *nnue.Output) (errors nnue.Errors) {
	const perError = nnue.OutputScale / nnue.ErrorScale
	logit, success, failure := GuideOutputs(l.attacking)
	applyCorrection((*[nnue.GuideFields]int32)(out[logit:]), &l.refined)
	for i, miss := range l.misses(out[logit]/(nnue.OutputScale/logitScale), out[success]/perError, out[failure]/perError) {
		errors[logit+i] = int16(miss)
	}
	return errors
}

// misses returns how far a guess of the logit and of the sizes' logarithms is off, out of
// nnue.ErrorScale. It weighs the miss in the size of each proof by the chance that it exists.
func (s *sizes) misses(logit, success, failure int32) [3]int32 {
	const one = nnue.ErrorScale
	const chanceWeight, mostMiss = 4, one * 3 / 2
	miss := func(size float32, guess int32) int32 { return min(max(logOf(size)-guess, -mostMiss), mostMiss) }
	chance := chanceOf(int32(s.logit))
	return [3]int32{(chance - chanceOf(logit)) * chanceWeight, miss(s.success, success) * chance / one, miss(s.failure, failure) * (one - chance) / one}
}

// chanceOf turns a logit of sizes into a chance out of nnue.ErrorScale.
func chanceOf(logit int32) int32 {
	return int32(chances[min(max(logit>>chanceShift+int32(len(chances)/2), 0), int32(len(chances)-1))])
}

const chanceShift = 2

var chances = func() (table [16 * logitScale >> chanceShift]int16) {
	for i := range table {
		table[i] = int16(math.Round(nnue.ErrorScale / (1 + math.Exp(float64((len(table)/2-i)<<chanceShift)/logitScale))))
	}
	return table
}()
