package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// scale turns the guide's outputs into first proof numbers: a power of the size of each
// proof, times a power of the odds against its existing. It works on logarithms in fixed
// point, which are near enough the bits of a float32.
type scale struct {
	size int64
	// odds is by the logit, in steps.
	odds [2 * logitSteps]struct{ phi, delta int32 }
	// rate is that of the guide's fine-tuning.
	rate rate
}

const (
	logitSteps, stepsPerLogit = 128, 8
	floatUnit                 = 1 << 23 * math.Log2E
	sizeShift                 = 8
	logitShift                = 16 // nnue.OutputScale / stepsPerLogit
)

func newScale(sizePower, oddsPower float64, r rate) *scale {
	// The first doubts count for more, since a proof needs all its parts.
	const one, firstDoubts = 127 << 23, 0.6
	against := func(logit float64) int32 {
		chance := 1 / (1 + math.Exp(-logit))
		return one + int32((firstDoubts*(1-chance)-oddsPower*math.Log(chance))*floatUnit)
	}
	s := &scale{size: int64(sizePower * floatUnit / nnue.OutputScale * (1 << sizeShift)), rate: r}
	for i := range s.odds {
		logit := (float64(i-logitSteps) + 0.5) / stepsPerLogit
		s.odds[i].phi, s.odds[i].delta = against(logit), against(-logit)
	}
	return s
}

// These gave the quickest proofs of positions from self-play.
var (
	openScale = newScale(0.86, 0.6, rate{first: 520, last: 420})
	shutScale = newScale(0.85, 0.56, rate{first: 430, last: 220})
)

func scaleFor(rules game.Rules) *scale {
	if rules.ShutsWonBoards() {
		return shutScale
	}
	return openScale
}

// logSizeOf keeps an output for the size of a proof within what a float32 can hold.
func logSizeOf(output int32) int32 { return min(max(output, 0), 40*nnue.OutputScale) }

func (s *scale) guess(children []node, evaluations []nnue.Evaluation, attacking bool) {
	for i := range children {
		out := fieldsOf(&evaluations[i], attacking)
		s.setNumbers(&children[i], out)
		children[i].sizes.guess(out)
	}
}

func (s *scale) setNumbers(n *node, out *[nnue.GuideFields]int32) {
	odds := &s.odds[uint8(min(max(out[0]>>logitShift, -logitSteps), logitSteps-1)+logitSteps)]
	success, failure := int64(logSizeOf(out[1])), int64(logSizeOf(out[2]))
	n.phi = math.Float32frombits(uint32(odds.phi + int32(success*s.size>>sizeShift)))
	n.delta = math.Float32frombits(uint32(odds.delta + int32(failure*s.size>>sizeShift)))
}

// evaluateChildren asks the guide about the children of the node in hand, at the ply.
func (pr *Prover) evaluateChildren(ply, count int) []nnue.Evaluation {
	if pr.student.learning() {
		return pr.student.corrections.evaluate(&pr.position, count, pr.position.Target(ply+1) > 0)
	}
	return pr.position.Evaluate(count)
}

// repaysRefiner reports whether the node is worth a refiner's time. That comes later if the side to move looks like failing,
// as it has no move to choose. Like fine-tuning, a refiner is left out of short proofs, as its tables take some making.
func (n *node) repaysRefiner() bool {
	const succeedingFrom, failingFrom = 30, 150
	if n.phi < n.delta {
		return n.phi >= succeedingFrom
	}
	return n.delta >= failingFrom
}

// refine corrects those evaluations if the guide has a refiner, and returns the corrections.
func (pr *Prover) refine(ply int, evaluations []nnue.Evaluation) []nnue.View {
	both := pr.student.teacher.GuideRefiner
	if both == nil {
		return nil
	}
	side, attackerIsNext, views := &both.Attacker, pr.position.Target(ply+1) > 0, pr.views[:len(evaluations)]
	if attackerIsNext {
		side = &both.Defender
	}
	for i := range views {
		views[i] = nnue.GuideViewOf(fieldsOf(&evaluations[i], attackerIsNext))
	}
	var sketch nnue.Sketch
	pr.position.Sketch(&sketch)
	pr.refinement.RefineGuide(side, &sketch, pr.position.Children[:len(views)], views)
	for i := range views {
		applyCorrection(fieldsOf(&evaluations[i], attackerIsNext), &views[i])
	}
	return views
}

func applyCorrection(out *[nnue.GuideFields]int32, correction *nnue.View) {
	for i := range out {
		out[i] += int32(correction[i]) * (nnue.OutputScale / nnue.ViewScale)
	}
}

// guidedFrom is the number of plies that a game must have room for, before a guide repays
// the time and the memory that its rows take.
const guidedFrom = 13

// guideFor returns nil for a short endgame.
func (pr *Prover) guideFor(p *game.Position, q proved.Question) *nnue.Network {
	switch {
	case tactics.MostPlies(p) < guidedFrom && !pr.AlwaysGuided:
		return nil
	case q.Plies < proved.AnyLength:
		return pr.LengthGuide
	}
	return pr.Guide
}

// evaluate asks the guide about a position away from the search. Without one, all is even and small.
func (pr *Prover) evaluate(p *game.Position, q proved.Question) []nnue.Evaluation {
	guide := pr.guideFor(p, q)
	if guide == nil {
		pr.evaluation[0].Output = nnue.Output{}
		return pr.evaluation[:]
	}
	guide.Evaluate(&pr.evaluation, &pr.accumulator, p, &nnue.Race{Attacker: q.Attacker, Plies: q.Plies})
	return pr.evaluation[:]
}

// Forecast is the guide's opinion of a proof that has not been tried.
type Forecast struct {
	// Chance is that the attacker can force a win.
	Chance float64
	// Nodes is the likely cost of finding out.
	Nodes float64
}

// Forecast guesses the outcome and the cost of Prove.
func (pr *Prover) Forecast(p *game.Position, attacker game.Side) Forecast {
	return pr.ForecastOf(p, proved.Wins(attacker))
}

// ForecastOf guesses the answer to a question, and its cost.
func (pr *Prover) ForecastOf(p *game.Position, q proved.Question) Forecast {
	attacking := p.ToMove() == q.Attacker
	o := predictionOf(&pr.evaluate(p, q)[0], attacking)
	succeeds := 1 / (1 + math.Exp(-float64(o.Logit)))
	nodes := math.Exp(succeeds*float64(o.Success) + (1-succeeds)*float64(o.Failure))
	if !attacking {
		return Forecast{1 - succeeds, nodes}
	}
	return Forecast{succeeds, nodes}
}
