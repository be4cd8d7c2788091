package annotate

import (
	"context"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// survey searches the positions of one game. Position i is the one in which
// move i was played.
type survey struct {
	evaluator Evaluator
	job       Job
	clock     clock
	positions []game.Position
	findings  []Finding
}

func newSurvey(evaluator Evaluator, job Job) *survey {
	return &survey{
		evaluator: evaluator,
		job:       job,
		clock:     startClock(job.Budget, len(job.Moves)+1),
		positions: Positions(job.Start, job.Moves),
		findings:  make([]Finding, len(job.Moves)+1),
	}
}

// firstPass goes from the end of the game backwards, so that each search finds
// the proofs of later positions in the table.
func (s *survey) firstPass(ctx context.Context) {
	for i := len(s.positions) - 1; i >= 0; i-- {
		limits := s.clock.firstShare(i)
		analysis := s.evaluate(ctx, i, solver.GoalMoveResults, limits)
		s.findings[i] = newFinding(analysis)
		s.findings[i].Skipped = ctx.Err() != nil
		s.findLengths(ctx, i, limits, analysis)
		s.reportProgress(len(s.positions) - i)
	}
	s.carryForward(ctx, 0)
}

func (s *survey) reportProgress(searched int) {
	if s.job.Progress != nil {
		s.job.Progress(s.clock.done(float64(searched) / float64(len(s.positions))))
	}
}

func (s *survey) evaluate(ctx context.Context, i int, goal solver.Goal, limits solver.Limits) solver.Analysis {
	analysis := s.evaluator.Evaluate(ctx, s.positions[i], solver.Request{Goal: goal, Limits: limits, Book: s.job.Budget == Budget{}})
	s.clock.spent[i] += analysis.Time
	return analysis
}

// findLengths spends a little of what a proved position left over on the exact
// lengths of its wins and losses.
func (s *survey) findLengths(ctx context.Context, i int, limits solver.Limits, used solver.Analysis) {
	f := &s.findings[i]
	if ctx.Err() != nil || !f.allMoves(settled) || f.allMoves(solver.Bounds.Exact) {
		return
	}
	if rest, ok := limitsForLengths(limits, used); ok {
		f.absorbProofs(s.evaluate(ctx, i, solver.GoalMoves, rest).Moves)
	}
}

// secondLook spends the rest of the game's time where the verdict is in doubt,
// again from the end. A new proof makes the move before it the next to try.
func (s *survey) secondLook(ctx context.Context) {
	if !s.clock.allowsSecondLook() {
		return
	}
	for end := len(s.job.Moves); ctx.Err() == nil; {
		review := NewReview(s.job, s.findings, false)
		doubts := doubts(review.Plies[:end])
		if len(doubts) == 0 {
			return
		}
		end = doubts[0]
		if limits, ok := s.clock.secondShare(end, len(doubts), review.nextToProofs(end)); ok {
			s.findings[end].absorb(newFinding(s.evaluate(ctx, end, solver.GoalMoveResults, limits)))
			s.carryForward(ctx, end)
			s.reportProgress(len(s.positions))
		}
	}
}

// doubts lists, last first, the moves that are marked without proof, and the
// unproved ones whose position or own result is proved.
func doubts(plies []Ply) []int {
	var doubts []int
	for i, ply := range slices.Backward(plies) {
		if !ply.Opening && !ply.proved() && (ply.Mark != NoMark && !ply.Worsens || settled(ply.Before.Bounds) || settled(ply.Played.Bounds)) {
			doubts = append(doubts, i)
		}
	}
	return doubts
}

// nextToProofs reports whether a move is the last that is not proved, which is
// where more time is most likely to prove something.
func (r *Review) nextToProofs(i int) bool { return i+2 == r.ProvedFrom }

// carryForward hands each position after the given one what the search before it
// proved of the move played.
func (s *survey) carryForward(ctx context.Context, from int) {
	for i := from; i < len(s.job.Moves); i++ {
		known, next := s.findings[i].move(s.job.Moves[i]).AfterMove(), &s.findings[i+1]
		if len(next.Moves) > 0 && next.proved().Merge(known) != next.proved() {
			s.recall(ctx, i+1, known)
		}
	}
}

// recall brings the moves of position i up to bounds that were proved elsewhere.
func (s *survey) recall(ctx context.Context, i int, known solver.Bounds) {
	f := &s.findings[i]
	// The proof is in the solver's table, with the move that secures it and the lines.
	f.absorbProofs(s.evaluate(ctx, i, solver.GoalMoveResults, solver.Limits{Nodes: 1}).Moves)
	// Where the table has lost it, it still holds that no move does better.
	for n := range f.Moves {
		if v := &f.Moves[n]; !settled(v.Bounds) {
			bounds := solver.Bounds{Lower: v.Lower, Upper: max(v.Lower, min(v.Upper, known.Upper))}
			learn(v, solver.MoveValue{Move: v.Move, Value: valueOf(bounds, v.Expected), Line: v.Line[:1]})
		}
	}
	f.rank(game.NoMove)
}
