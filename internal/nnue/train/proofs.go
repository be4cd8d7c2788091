package train

import (
	"math"
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// walker labels positions for the guide by walking down one branch of a proof.
//
// Labelling by whole proofs would cost as much as the proofs, and give few and
// noisy labels for the large ones that matter most. So each position learns from
// the guide's own view a few plies further on, and from real proofs near the end.
type walker struct {
	prover *exact.Prover
	meter  *effort.Meter
	random *rand.Rand
	steps  [game.MaxPlies]step
}

// step is one position of a walk.
type step struct {
	position  game.Position
	question  proved.Question
	prospects []exact.Prospect
	// taken is the index of the prospect that the walk went on with.
	taken    int
	succeeds bool
	// deepened lists the prospects that a refiner is to learn from.
	deepened []int
}

func newWalker(table *tt.Table, random *rand.Rand) *walker {
	w := &walker{meter: new(effort.Meter), random: random}
	w.prover = exact.New(table, w.meter)
	w.prover.AlwaysGuided = true
	for i := range w.steps {
		w.steps[i].prospects = make([]exact.Prospect, 0, game.MaxPlies)
	}
	return w
}

// look sets the step to a position, and its prospects after a lookahead of so many nodes.
func (w *walker) look(s *step, p *game.Position, q proved.Question, nodes float32) {
	w.meter.Start(effort.UpTo(math.MaxUint32))
	prospects, succeeds := w.prover.Prospects(p, q, nodes)
	s.position, s.question, s.prospects, s.succeeds = *p, q, append(s.prospects[:0], prospects...), succeeds
}

// label walks from a position until static tests answer the question, and appends a sample for each step.
func (w *walker) label(samples []fit.Sample, p game.Position, q proved.Question) []fit.Sample {
	const lookahead, lambda = 8, 0.6
	steps := w.steps[:0]
	for ; !exact.Plain(&p, q); q = q.AfterMove() {
		steps = steps[:len(steps)+1]
		s := &steps[len(steps)-1]
		if w.look(s, &p, q, lookahead); len(s.prospects) == 0 {
			break
		}
		s.taken = w.choose(s.prospects)
		p.Play(s.prospects[s.taken].Move)
	}
	w.backUp(steps, lambda, func(s *step, label exact.Prediction) { samples = append(samples, w.sample(s, label)) })
	return samples
}

// choose returns the prospect to go on with. A proof must answer every move of a
// side that fails, so to go where proofs spend their time, such a side picks a
// move in proportion to the size of the answer.
func (w *walker) choose(prospects []exact.Prospect) int {
	const strayChance, failing = 0.1, -1
	prediction, best := exact.Backup(prospects)
	if w.random.Float64() < strayChance {
		return w.random.IntN(len(prospects))
	}
	if prediction.Logit > failing {
		return best
	}
	left := w.random.Float64() * math.Expm1(float64(prediction.Failure))
	for i, next := range prospects {
		if left -= math.Exp(float64(next.Success)); left <= 0 {
			return i
		}
	}
	return best
}

// backUp works back from the end of a walk, so that each label draws on the next.
func (w *walker) backUp(steps []step, lambda float32, labelled func(*step, exact.Prediction)) {
	var later exact.Prediction
	for i := len(steps) - 1; i >= 0; i-- {
		s := &steps[i]
		if i < len(steps)-1 {
			taken := &s.prospects[s.taken].Prediction
			*taken = blend(*taken, later, lambda)
		}
		later, _ = exact.Backup(s.prospects)
		if s.succeeds {
			later = exact.Prediction{}.Settled(true)
		}
		if succeeds, ok := w.proveIfSmall(s, later); ok {
			later = later.Settled(succeeds)
		}
		labelled(s, later)
	}
}

func (w *walker) proveIfSmall(s *step, o exact.Prediction) (succeeds, ok bool) {
	const smallSize, inDoubt, mostNodes = 4, 4, 200
	if min(o.Success, o.Failure) > smallSize || max(o.Logit, -o.Logit) > inDoubt {
		return false, false
	}
	w.meter.Start(effort.UpTo(mostNodes))
	v, target := w.prover.Answer(&s.position, s.question), s.question.Target(s.position.ToMove())
	return v.Lower >= target, v.Decides(target)
}

func chanceOf(o exact.Prediction) float64 { return 1 / (1 + math.Exp(-float64(o.Logit))) }

// blend mixes the guide's view of a position with that position's label, as TD(λ) does.
func blend(seen, label exact.Prediction, lambda float32) exact.Prediction {
	chance := min(max(float64(lambda)*chanceOf(label)+float64(1-lambda)*chanceOf(seen), 1e-5), 1-1e-5)
	return exact.Prediction{
		Logit:   float32(logitOf(chance)),
		Success: lambda*label.Success + (1-lambda)*seen.Success,
		Failure: lambda*label.Failure + (1-lambda)*seen.Failure,
	}
}

// sample teaches the size of one of the two proofs, mostly the likelier.
func (w *walker) sample(at *step, o exact.Prediction) fit.Sample {
	const leastShare = 0.08
	p, q := &at.position, at.question
	logit, success, failure := exact.GuideOutputs(p.ToMove() == q.Attacker)
	s := fit.NewSample(p, &nnue.Race{Attacker: q.Attacker, Plies: q.Plies})
	s.Output, s.Chance = uint8(logit), float32(chanceOf(o))
	s.CostOutput, s.Cost = uint8(failure), o.Failure
	if w.random.Float32() < leastShare+(1-2*leastShare)*s.Chance {
		s.CostOutput, s.Cost = uint8(success), o.Success
	}
	return s
}
