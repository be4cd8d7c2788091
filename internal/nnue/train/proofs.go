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
	prospects []exact.Prospect
	// taken is the index of the prospect that the walk went on with.
	taken    int
	succeeds bool
}

func newWalker(table *tt.Table, random *rand.Rand) *walker {
	w := &walker{meter: new(effort.Meter), random: random}
	w.prover = exact.New(table, w.meter)
	for i := range w.steps {
		w.steps[i].prospects = make([]exact.Prospect, 0, lookahead*game.MaxPlies)
	}
	return w
}

// label appends so many samples, or a few more.
func (w *walker) label(samples []fit.Sample, guide *nnue.Network, family Family, count int) []fit.Sample {
	w.prover.Guide = guide
	for want := len(samples) + count; len(samples) < want; {
		attacker := game.Side(w.random.IntN(2))
		samples = w.labelWalk(samples, w.walk(pick(w.random, family.GuideMix), attacker), attacker)
	}
	return samples
}

// firstLabelled is the earliest ply at which a proof is thinkable.
const firstLabelled = 14

const lookahead = 5

// walk plays a game until static tests settle it.
func (w *walker) walk(rules game.Rules, attacker game.Side) []step {
	p, steps := game.Start(rules), w.steps[:0]
	wildness := 2 * w.random.Float64()
	for range 2 + w.random.IntN(6) {
		moves := p.Moves()
		p.Play(moves[w.random.IntN(len(moves))])
	}
	for ply := p.Ply(); !exact.Plain(&p, attacker); ply++ {
		s := &w.steps[len(steps)]
		plies := 1
		if ply >= firstLabelled {
			plies, steps = lookahead, steps[:len(steps)+1]
		}
		prospects, succeeds := w.prover.Prospects(&p, attacker, plies, s.prospects)
		s.position, s.prospects, s.succeeds = p, append(s.prospects[:0], prospects...), succeeds
		if len(prospects) == 0 {
			break
		}
		s.taken = w.choose(prospects, ply >= firstLabelled && w.random.Float64() < wildness)
		p.Play(prospects[s.taken].Move)
	}
	return steps
}

// choose returns the prospect to go on with. A proof must answer every move of a
// side that fails, so to go where proofs spend their time, such a side picks a
// move in proportion to the size of the answer.
func (w *walker) choose(prospects []exact.Prospect, likeAProof bool) int {
	const strayChance, failing = 0.1, -1
	prediction, best := exact.Backup(prospects)
	if w.random.Float64() < strayChance {
		return w.random.IntN(len(prospects))
	}
	if !likeAProof || prediction.Logit > failing {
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

// labelWalk works back from the end, so that each label draws on the next.
func (w *walker) labelWalk(samples []fit.Sample, steps []step, attacker game.Side) []fit.Sample {
	var later exact.Prediction
	for i := len(steps) - 1; i >= 0; i-- {
		s := &steps[i]
		if i < len(steps)-1 {
			taken := &s.prospects[s.taken].Prediction
			*taken = blend(*taken, later)
		}
		later, _ = exact.Backup(s.prospects)
		if s.succeeds {
			later = exact.Prediction{}.Settled(true)
		}
		attacking := s.position.ToMove() == attacker
		if succeeds, ok := w.proveIfSmall(&s.position, attacker, later); ok {
			later = later.Settled(succeeds)
		}
		samples = append(samples, w.sample(&s.position, attacking, later))
	}
	return samples
}

func (w *walker) proveIfSmall(p *game.Position, attacker game.Side, o exact.Prediction) (succeeds, ok bool) {
	const smallSize, inDoubt, mostNodes = 4, 4, 200
	if min(o.Success, o.Failure) > smallSize || max(o.Logit, -o.Logit) > inDoubt {
		return false, false
	}
	w.meter.Start(effort.UpTo(mostNodes))
	v, target := w.prover.Prove(p, attacker), proved.Wins(attacker).Target(p.ToMove())
	return v.Lower >= target, v.Decides(target)
}

func chanceOf(o exact.Prediction) float64 { return 1 / (1 + math.Exp(-float64(o.Logit))) }

// blend mixes the guide's view of a position with that position's label, as TD(λ) does.
func blend(seen, label exact.Prediction) exact.Prediction {
	const lambda = 0.6
	chance := min(max(lambda*chanceOf(label)+(1-lambda)*chanceOf(seen), 1e-5), 1-1e-5)
	return exact.Prediction{
		Logit:   float32(math.Log(chance / (1 - chance))),
		Success: lambda*label.Success + (1-lambda)*seen.Success,
		Failure: lambda*label.Failure + (1-lambda)*seen.Failure,
	}
}

// sample teaches the size of one of the two proofs, mostly the likelier.
func (w *walker) sample(p *game.Position, attacking bool, o exact.Prediction) fit.Sample {
	const leastShare = 0.08
	logit, success, failure := exact.GuideOutputs(attacking)
	s := fit.NewSample(p)
	s.Output, s.Chance = uint8(logit), float32(chanceOf(o))
	s.CostOutput, s.Cost = uint8(failure), o.Failure
	if w.random.Float32() < leastShare+(1-2*leastShare)*s.Chance {
		s.CostOutput, s.Cost = uint8(success), o.Success
	}
	return s
}
