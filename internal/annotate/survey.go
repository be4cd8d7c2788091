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
		limits := s.clock.firstShare(i, s.nearProofs(i))
		analysis := s.evaluate(ctx, i, solver.GoalMoveResults, limits)
		s.findings[i] = newFinding(analysis)
		s.findings[i].Skipped = ctx.Err() != nil
		s.carryBack(i)
		s.findLengths(ctx, i, limits, analysis)
		s.reportProgress(len(s.positions) - i)
	}
	s.shareProofs()
}

func (s *survey) reportProgress(searched int) {
	if s.job.Progress != nil {
		s.job.Progress(s.clock.done(float64(searched) / float64(len(s.positions))))
	}
}

func (s *survey) evaluate(ctx context.Context, i int, goal solver.Goal, limits solver.Limits) solver.Analysis {
	analysis := s.evaluator.Evaluate(ctx, s.positions[i], solver.Request{Goal: goal, Limits: limits})
	s.clock.spent[i] += analysis.Time
	return analysis
}

// nearProofs reports whether the next position was proved, which makes this one
// the place where more time is most likely to prove something.
func (s *survey) nearProofs(i int) bool {
	return i+1 < len(s.findings) && settled(s.findings[i+1].Bounds)
}

// findLengths spends a little of what a proved position left over on the exact
// lengths of its wins and losses.
func (s *survey) findLengths(ctx context.Context, i int, limits solver.Limits, used solver.Analysis) {
	f := &s.findings[i]
	if ctx.Err() != nil || !f.allMoves(settled) || f.allMoves(solver.Bounds.Exact) {
		return
	}
	if rest, ok := limitsForLengths(limits, used); ok {
		f.absorb(newFinding(s.evaluate(ctx, i, solver.GoalMoves, rest)))
	}
}

// secondLook spends the rest of the game's time where the verdict is in doubt.
func (s *survey) secondLook(ctx context.Context) {
	doubts := s.doubts()
	for n, i := range doubts {
		limits, ok := s.clock.secondShare(i, len(doubts)-n)
		if ctx.Err() != nil {
			break
		}
		if ok {
			s.findings[i].absorb(newFinding(s.evaluate(ctx, i, solver.GoalMoveResults, limits)))
			s.shareProofs()
			s.reportProgress(len(s.positions))
		}
	}
}

// doubts lists, last first, the moves that are marked without proof, those whose
// position is proved while its best move is not, and the last unproved move.
func (s *survey) doubts() []int {
	var doubts []int
	for i := range slices.Backward(s.job.Moves) {
		ply := s.judge(i)
		if !ply.proved() && (len(doubts) == 0 || ply.Mark != NoMark && !ply.Worsens || settled(ply.Before.Bounds)) {
			doubts = append(doubts, i)
		}
	}
	return doubts
}

// pardon lets the search of the next position speak for a marked move, if it went
// as deep. A move then keeps its mark only where both searches find fault with it.
func (s *survey) pardon() {
	for i, move := range s.job.Moves {
		ply, here, next := s.judge(i), &s.findings[i], &s.findings[i+1]
		if ply.Mark == NoMark || next.Skipped || next.Depth+1 < here.Depth {
			continue
		}
		played := here.move(move)
		played.Expected = max(played.Expected, min(1-next.Expected, ply.Best.Expected))
		here.reconcile()
	}
}

// shareProofs passes proofs along the game both ways: a move is worth what the
// position after it is worth.
func (s *survey) shareProofs() {
	for i := range slices.Backward(s.job.Moves) {
		s.carryBack(i)
	}
	for i, move := range s.job.Moves {
		next := &s.findings[i+1]
		next.Value = narrowed(next.Value, s.findings[i].move(move).AfterMove())
		next.reconcile()
	}
}

func (s *survey) carryBack(i int) {
	if i < len(s.job.Moves) {
		next, line := s.findings[i+1], []game.Move{s.job.Moves[i]}
		if len(next.Moves) > 0 && next.Moves[0].Bounds == next.Bounds {
			line = append(line, next.Moves[0].Line...)
		}
		learn(s.findings[i].move(line[0]), next.OfMove(), line)
	}
	s.findings[i].reconcile()
}

func (s *survey) judge(i int) Ply {
	return judge(s.positions[i].ToMove(), s.findings[i], s.job.Moves[i])
}
