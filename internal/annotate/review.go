// Package annotate reviews a game: it values every move, marks the mistakes and
// finds where the game was decided. The result is plain data, which package
// report presents.
package annotate

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Evaluator values every move of a position, as *solver.Solver does.
type Evaluator interface {
	Evaluate(ctx context.Context, p game.Position, r solver.Request) solver.Analysis
}

// Job is a game to review.
type Job struct {
	Start game.Position
	// Moves must be legal.
	Moves  []game.Move
	Budget Budget
	// Progress, if not nil, is told after each search what part of the work is done.
	Progress func(done float64)
}

// Review is the verdict on a game. It survives encoding/json unchanged.
type Review struct {
	Plies []Ply
	// Final is the position after the last move.
	Final Finding
	// ProvedFrom is the ply, counted from 1, from which the results of every move
	// played and of best play are proved. It is 0 if the last move's are not.
	ProvedFrom int
	// Decided is the ply that decided the game, or 0 if none did.
	Decided int
	// DecidedProved says that this ply is proved to be the last to change the result.
	DecidedProved bool
	// Interrupted says that the review was cut short.
	Interrupted bool
}

// Ply is the verdict on one move. Its values are from the mover's view.
type Ply struct {
	Side game.Side
	// Before is the position in which the move was played.
	Before Finding
	Played solver.MoveValue
	// Best is the best move found. Its bounds hold both for that move and for best
	// play, so a proved draw reads "no-loss" while another move might still win.
	Best solver.MoveValue
	// Fall is the expected score that the move gave away.
	Fall float64
	Mark Mark
	// Worsens says that the move is proved to worsen the result.
	Worsens bool
	// Keeps says that no other move has a better result, by proof.
	Keeps bool
}

// Run reviews a game. If ctx ends first, it returns what is known by then.
func Run(ctx context.Context, evaluator Evaluator, job Job) Review {
	s := newSurvey(evaluator, job)
	s.firstPass(ctx)
	s.secondLook(ctx)
	s.pardon()

	review := Review{Plies: make([]Ply, len(job.Moves)), Final: s.findings[len(job.Moves)], Interrupted: ctx.Err() != nil}
	for i := range review.Plies {
		review.Plies[i] = s.judge(i)
	}
	review.ProvedFrom = provedFrom(review.Plies)
	review.Decided, review.DecidedProved = decidingPly(review.Plies, review.Final.Value)
	return review
}

// Positions returns the start and the position after each move.
func Positions(start game.Position, moves []game.Move) []game.Position {
	positions := append(make([]game.Position, 0, len(moves)+1), start)
	for _, move := range moves {
		start.Play(move)
		positions = append(positions, start)
	}
	return positions
}

// Finding returns what is known of the position after so many plies.
func (r *Review) Finding(plies int) Finding {
	if plies == len(r.Plies) {
		return r.Final
	}
	return r.Plies[plies].Before
}

// Accuracy returns the mean accuracy of a side's moves, or false if it has none
// that were judged.
func (r *Review) Accuracy(side game.Side) (float64, bool) {
	sum, count := 0.0, 0
	for _, ply := range r.Plies {
		if ply.Side == side && ply.Judged() {
			sum += ply.Accuracy()
			count++
		}
	}
	return sum / float64(max(count, 1)), count > 0
}

// Count returns how many of a side's moves have the mark.
func (r *Review) Count(side game.Side, mark Mark) int {
	count := 0
	for _, ply := range r.Plies {
		if ply.Side == side && ply.Mark == mark {
			count++
		}
	}
	return count
}
