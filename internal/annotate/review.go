// Package annotate reviews a game: it values every move, marks the mistakes and
// finds where the game was decided. The result is plain data, which package
// report presents.
package annotate

import (
	"context"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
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
	Moves []game.Move
	// Opening is how many of the moves were given to the players, and so are charged to nobody.
	Opening int
	Budget  Budget
	// Progress, if not nil, is told after each search what part of the work is done.
	Progress func(done float64)
}

// EndOfOpening is the comment on the last move that a match gave to its players.
const EndOfOpening = "end of the opening"

// NewJob returns the job of reviewing a game's main line.
func NewJob(g notation.Game, budget Budget) Job {
	endsOpening := func(comment string) bool { return strings.HasPrefix(comment, EndOfOpening) }
	last := slices.IndexFunc(g.Plies, func(ply notation.Ply) bool { return slices.ContainsFunc(ply.Comments, endsOpening) })
	return Job{Start: g.Start, Moves: g.Moves(), Opening: last + 1, Budget: budget}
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
	// Best is the best move found, with the value of Before. That holds for best
	// play too, so a proved draw reads "no-loss" while another move might still win.
	Best solver.MoveValue
	// Fall is the expected score that the move gave away.
	Fall float64
	Mark Mark
	// Worsens says that the move is proved to worsen the result.
	Worsens bool
	// Keeps says that no other move has a better result, by proof.
	Keeps bool
	// Opening says that the move was given to the player. It has no fall and no mark.
	Opening bool
}

// Run reviews a game. If ctx ends first, it returns what is known by then.
func Run(ctx context.Context, evaluator Evaluator, job Job) Review {
	s := newSurvey(evaluator, job)
	s.firstPass(ctx)
	s.secondLook(ctx)
	return NewReview(job, s.findings, ctx.Err() != nil)
}

// NewReview judges a game, given what was found of its start and of the position
// after each move. The findings of a review give that review again.
func NewReview(job Job, findings []Finding, interrupted bool) Review {
	findings = carryBack(job, findings)
	review := Review{Plies: make([]Ply, len(job.Moves)), Final: findings[len(job.Moves)], Interrupted: interrupted}
	side := job.Start.ToMove()
	for i, move := range job.Moves {
		ply := findings[i].Judge(side, move)
		if i < job.Opening {
			ply.Opening, ply.Fall, ply.Mark, ply.Worsens = true, 0, NoMark, false
		}
		review.Plies[i], side = ply, side.Other()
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

// Findings returns what is known of the start and of the position after each move.
func (r *Review) Findings() []Finding {
	findings := make([]Finding, len(r.Plies)+1)
	for i := range findings {
		findings[i] = r.Finding(i)
	}
	return findings
}

// Tally adds up a side's moves.
func (r *Review) Tally(side game.Side) Tally {
	var tally Tally
	for i := range r.Plies {
		if r.Plies[i].Side == side {
			tally.Add(&r.Plies[i])
		}
	}
	return tally
}

// Accuracy returns the mean accuracy of a side's moves, or false if it has none
// that were judged.
func (r *Review) Accuracy(side game.Side) (float64, bool) { return r.Tally(side).Accuracy() }

// Count returns how many of a side's moves have the mark.
func (r *Review) Count(side game.Side, mark Mark) int { return r.Tally(side).Count(mark) }
