package protocol

import (
	"context"
	"slices"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// ugiTask is what one "go" is to find out, whatever its limits.
type ugiTask struct {
	session  *ugiSession
	position game.Position
	// among holds the moves of "searchmoves". None stands for all.
	among []game.Move
	// lines is MultiPV, and mate the moves of "go mate" or 0.
	lines, mate int
}

// think searches, says what it finds, and returns the best line, which may be empty.
func (t *ugiTask) think(ctx context.Context, limits solver.Limits) []game.Move {
	searcher := t.session.searcher
	search, request := searcher.BestMove, solver.Request{Limits: limits, Among: t.among, Progress: t.sayInfo}
	request.Book = t.session.OwnBook && t.lines == 1
	if t.lines > 1 {
		search, request.Goal = searcher.Evaluate, solver.GoalMoves
	}
	if t.mate > 0 {
		proof := searcher.Solve(ctx, t.position, request)
		if t.hasMate(proof) || ctx.Err() != nil {
			return t.conclude(proof)
		}
		if t.rulesOutMate(proof) {
			t.session.say("info string no mate in %d", t.mate)
		}
		request.Limits = leftAfter(proof, limits)
	}
	return t.conclude(search(ctx, t.position, request))
}

func (t *ugiTask) slowestMate() solver.Score { return solver.WinIn(matePlies(t.mate)) }

func (t *ugiTask) hasMate(a solver.Analysis) bool {
	ranked := t.ranked(a)
	return len(ranked) > 0 && ranked[0].Lower >= t.slowestMate()
}

func (t *ugiTask) rulesOutMate(a solver.Analysis) bool {
	return !slices.ContainsFunc(t.ranked(a), func(m solver.MoveValue) bool { return m.Upper >= t.slowestMate() })
}

// leftAfter returns limits for finding a sound move, once the search for a mate has had its turn.
func leftAfter(spent solver.Analysis, limits solver.Limits) solver.Limits {
	const mostDepth = 8
	if limits.Time > 0 {
		limits.Time = max(limits.Time-spent.Time, time.Millisecond)
	}
	if limits.Nodes > 0 {
		limits.Nodes -= min(spent.Nodes, limits.Nodes-1)
	}
	limits.Depth = min(limits.Depth, mostDepth)
	return limits
}

// ranked returns the moves that are asked about, best first. If that is only the best
// of all, it has the value of the position.
func (t *ugiTask) ranked(a solver.Analysis) []solver.MoveValue {
	switch {
	case len(a.Line) == 0:
		return nil
	case t.lines == 1 && len(t.among) == 0:
		return []solver.MoveValue{{Move: a.Line[0], Value: a.Value, Line: a.Line}}
	}
	return a.Moves
}

func (t *ugiTask) conclude(a solver.Analysis) []game.Move {
	if a.BookNodes > 0 {
		t.session.say("info string book move, from about %d nodes", a.BookNodes)
	}
	t.sayInfo(a)
	if ranked := t.ranked(a); len(ranked) > 0 {
		return ranked[0].Line
	}
	return nil
}
