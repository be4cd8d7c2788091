package train

import (
	"cmp"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

// A guide's refiner learns from walks too, but from several moves at each step, since it is there to tell them apart.

// sideForks holds forks by the side to move.
type sideForks [2][]fit.Fork

const defender, attacker = 0, 1

// labelForks walks from the positions of games until it has so many forks.
func (w *walker) labelForks(mix []game.Rules, count int) (forks sideForks) {
	// Later proofs are too small to be refined.
	const lastPly = 38
	for len(forks[defender])+len(forks[attacker]) < count {
		w.playGame(pick(w.random, mix), lastPly, func(p game.Position, q proved.Question) { w.walkForks(&forks, p, q) })
	}
	return forks
}

func (w *walker) walkForks(forks *sideForks, p game.Position, q proved.Question) {
	// The sizes are logarithms: that of the least proof that is learnt from, and of one that needs no more walking.
	const lambda, leastSize, plainSize, plainLogit = 0.8, 2.7, 1.5, 1.5
	steps := w.steps[:0]
	for ; !exact.Plain(&p, q); q = q.AfterMove() {
		steps = steps[:len(steps)+1]
		s := &steps[len(steps)-1]
		if w.look(s, &p, q, 1); len(s.prospects) == 0 {
			s.deepened = s.deepened[:0]
			break
		}
		// The guess says what is learnt from, as the outcome would bias the labels.
		guess, _ := exact.Backup(s.prospects)
		size := guess.Success
		if guess.Logit < 0 {
			size = guess.Failure
		}
		w.deepenSome(s)
		if s.taken = w.choose(s.prospects); size < leastSize || len(s.prospects) == 1 {
			s.deepened = s.deepened[:0]
		} else if !slices.Contains(s.deepened, s.taken) {
			s.deepened = append(s.deepened, s.taken)
		}
		if size < plainSize && max(guess.Logit, -guess.Logit) > plainLogit {
			break
		}
		p.Play(s.prospects[s.taken].Move)
	}
	w.backUp(steps, lambda, func(s *step, _ exact.Prediction) { forks.add(s) })
}

// deepenSome looks past the likeliest few moves and some others, and leaves room in a fork for the one that is taken.
func (w *walker) deepenSome(s *step) {
	const likeliest, nodes = 3, 2.6
	s.deepened = s.deepened[:0]
	for i := range s.prospects {
		s.deepened = append(s.deepened, i)
	}
	if len(s.deepened) >= fit.MovesOfAFork {
		rank := func(i int) float32 { return s.prospects[i].Logit + s.prospects[i].Failure/2 }
		slices.SortFunc(s.deepened, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
		others := s.deepened[likeliest:]
		w.random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
		s.deepened = s.deepened[:fit.MovesOfAFork-1]
	}
	for _, i := range s.deepened {
		w.prover.Deepen(&s.prospects[i], nodes)
	}
}

func (f *sideForks) add(s *step) {
	const mostLogit = 12
	if len(s.deepened) == 0 {
		return
	}
	fork, side := fit.Fork{Sketch: nnue.SketchOf(&s.position), Count: uint8(len(s.deepened))}, defender
	for i, at := range s.deepened {
		m := &s.prospects[at]
		fork.Moves[i] = fit.LabelledMove{Move: m.Move, View: m.View}
		for field, label := range [...]float32{min(max(m.Logit, -mostLogit), mostLogit), m.Success, m.Failure} {
			fork.Moves[i].Searched[field] = int16(label * nnue.ViewScale)
		}
	}
	if s.position.ToMove() == s.question.Attacker {
		side = attacker
	}
	f[side] = append(f[side], fork)
}
