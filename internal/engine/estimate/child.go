package estimate

import (
	"cmp"
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// child is a move and what is thought of it, packed so that it sorts by its score:
//
//	| score 16 | doubt 8 | move 8 |
//
// The score is the mover's: at first the network's, and later what searches made of it.
type child int32

func newChild(m game.Move, score Score, d doubt) child {
	return child(score)<<16 | child(d)<<8 | child(m)
}

func (c child) move() game.Move        { return game.Move(c) }
func (c child) doubt() doubt           { return doubt(c >> 8) }
func (c child) score() Score           { return Score(c >> 16) }
func (c child) with(score Score) child { return child(score)<<16 | c&0xffff }

// doubt is how much better than the network's score a search may well find a move, on a scale of
// logarithms. How much worse matters little: most moves are looked at only to be ruled out.
type doubt uint8

const doubtPerDoubling = 16

// settled is the doubt of a move whose result static tests show.
const settled doubt = 0

// plus returns a doubt that is not settled.
func (d doubt) plus(more int32) doubt {
	const mostDoubt = 160
	return doubt(min(max(int32(d)+more, 1), mostDoubt))
}

// childOf reads the evaluation of the position after a move.
func childOf(m game.Move, e *nnue.Evaluation) child {
	const outputPerDoubt, doubtOfALogit = nnue.OutputScale * 693 / (1000 * nnue.DoubtScale * doubtPerDoubling), 15 * doubtPerDoubling / 2
	d := doubt(doubtOfALogit).plus(e.Output[nnue.DoubtOutput] / outputPerDoubt)
	return newChild(m, -Score(e.Output[nnue.ScoreOutput]/(nnue.OutputScale/LogitScale)).clamped(), d)
}

// misses holds each doubt as a difference of scores.
var misses = func() (table [256]Score) {
	for d := range table {
		table[d] = Score(math.Round(math.Exp2(float64(d) / doubtPerDoubling)))
	}
	return table
}()

// listing is what static tests make of a position's moves: how many they leave open, and the best of the rest.
type listing struct {
	open    int
	result  proved.Score
	settled game.Move
}

func (s *Searcher) listMoves() (moves listing) {
	moves.open, moves.result, moves.settled = s.position.Expand()
	return moves
}

// expand evaluates the moves of the position. Each counts as a node. Of those that
// static tests settle, it lists only the best.
func (s *Searcher) expand(ply int, prior child, moves listing) []child {
	children, best := s.stack[ply].children.first(0), newChild(game.NoMove, -infinity, settled)
	if moves.open > 0 {
		evaluations := s.position.Survey(moves.open, s.refinement)
		for i := range evaluations {
			s.meter.Tick()
			c := childOf(s.position.Children[i], &evaluations[i])
			if s.contempt != 0 {
				c = c.with((c.score() + againstRoot(ply, s.drawPenalty(c.score(), &evaluations[i]))).clamped())
			}
			children, best = append(children, c), max(best, c)
		}
	}
	if s.uses(Smoothing) && !prior.score().SeenToEnd() {
		s.smooth(children, best, prior)
	}
	if moves.settled != game.NoMove {
		score := cmp.Or(scoreOfResult(moves.result, s.rootPly+ply), againstRoot(ply, s.contempt))
		children = append(children, newChild(moves.settled, score, settled))
	}
	return children
}

// The weight of a position's own score in smooth, out of 256, and what each doubling
// of its best move's doubt over its own adds.
const (
	priorWeight       Score = 124
	weightPerDoubling Score = 6
)

// smooth moves the children's scores part of the way to where the best would agree with
// the position's own. Both are noisy views of one value, and their mean is less so. The more they
// disagree, the more the children are doubted.
func (s *Searcher) smooth(children []child, best, prior child) {
	weight := min(max(priorWeight+(Score(best.doubt())-Score(prior.doubt()))*weightPerDoubling/doubtPerDoubling, 0), 200)
	// Having a choice among doubtful moves is worth a part of their doubt.
	const missesPerChoice = 5
	gap, miss := -prior.score()-best.score(), misses[best.doubt()]
	shift := (gap*weight + miss/missesPerChoice*(256-weight)) / 256
	const leastMiss, mostSurprise, doubtPerSurprise = 5, 3 * unitDistance, 6
	surprise := int32(min(max(gap, -gap)*unitDistance/(miss+leastMiss), mostSurprise))
	more := (surprise - unitDistance/2) * doubtPerSurprise / unitDistance
	for i, c := range children {
		children[i] = newChild(c.move(), (c.score() + shift).clamped(), c.doubt().plus(more))
	}
}

// corrected returns a child with the score that a search gave it. One that has moved far may well move again.
func (s *Searcher) corrected(c child, score Score) child {
	const usualSurprise, mostSurprise, doubtPerSurprise = 27, 120, 4
	if c.doubt() == settled {
		return c
	}
	return newChild(c.move(), score, c.doubt().plus((int32(min(s.distance(c, score), mostSurprise))-usualSurprise)*doubtPerSurprise/unitDistance))
}

// order sorts the children, best first, but for one move that goes before all.
func order(children []child, first game.Move) {
	for i := 1; i < len(children); i++ {
		c, at := children[i], i
		for ; at > 0 && children[at-1] < c; at-- {
			children[at] = children[at-1]
		}
		children[at] = c
	}
	if first != game.NoMove {
		lead(children, first)
	}
}

// lead puts a move first, and keeps the others in order.
func lead(children []child, first game.Move) {
	for i, c := range children {
		if c.move() == first {
			for ; i > 0; i-- {
				children[i] = children[i-1]
			}
			children[0] = c
			return
		}
	}
}
