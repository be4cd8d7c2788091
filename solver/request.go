package solver

import (
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// DefaultHashBytes is the size that the table may grow to when Options names none.
const DefaultHashBytes = 512 << 20

// Options configures a Solver. The zero value is ready to use.
type Options struct {
	// Threads is the number of cores that all calls share; 0 means all.
	Threads int
	// HashBytes is the most memory that the table takes; 0 means DefaultHashBytes,
	// or half the memory of a smaller machine.
	HashBytes int64
	// Store keeps costly results between runs, and may be nil.
	Store Store
	// Observer may be nil.
	Observer Observer
}

// Observer is told what a user would want to know. It may be called from any
// goroutine, in the middle of a search, and must not call the solver.
type Observer interface {
	// Contradicted says that bounds have crossed at a position, in the search of that
	// or an earlier one. So a stored proof is false, though it may be of neither. The
	// solver has given up all that it had found, and the calls under way start again
	// with their full limits, BestMove with the time that is left. It reads no more
	// proofs from the store, unless they are Certified.
	Contradicted(searched, at game.Position)
	// Resumed says that the search of a position goes on from a bookmark, which holds
	// the work of so many nodes.
	Resumed(p game.Position, nodes uint64)
}

// Goal says how much a search has to prove before it stops.
type Goal uint8

const (
	// GoalFastest proves the result, and the exact length of a win or a loss.
	GoalFastest Goal = iota
	// GoalWin proves whether the side to move has a forced win.
	GoalWin
	// GoalResult proves a win, a draw or a loss.
	GoalResult
	// GoalMoves proves the exact value of every legal move.
	GoalMoves
	// GoalMoveResults proves a win, a draw or a loss for every legal move.
	GoalMoveResults
)

// Limits bounds the work on one position. A zero field sets no limit.
type Limits struct {
	Time  time.Duration
	Nodes uint64
	// Depth is how many plies ahead the search looks.
	Depth int
}

// Request says what to find out about a position.
type Request struct {
	Goal   Goal
	Limits Limits
	// Among, if it holds a legal move, leaves all other moves out of the search and of
	// Analysis.Moves. The goal is then for each of these moves, and is at least its result.
	Among []game.Move
	// Recall lets Evaluate return at once, without searching, if the store holds
	// the position's result or an analysis that ran for as long as Limits.Time.
	Recall bool
	// Book lets Evaluate answer at once if the store's Book has the position, and BestMove
	// if that rests on more work than Limits.Time or Limits.Nodes allows one thread.
	// Proofs still come first.
	Book bool
	// Progress, if not nil, is given what is known so far, on the calling goroutine.
	Progress func(Analysis)
	// ProgressPeriod is the time to the first call of Progress, and between the
	// others; 0 means 200 ms.
	ProgressPeriod time.Duration
	// Class is for a solver that works on a proof together with others.
	//
	// Deprecated: As for the type Class.
	Class Class
}

// Value is the worth of a position to the side to move, or of a move to the
// side that makes it.
type Value struct {
	// Bounds holds what is proved, and nothing else.
	Bounds
	// Expected is exactly 1, 0.5 or 0 for a proved win, draw or loss. Otherwise it
	// is an estimate, strictly between 0 and 1, that agrees with the bounds.
	Expected float64
}

// MoveValue is the worth of one legal move. Its plies count the move itself.
type MoveValue struct {
	Move game.Move
	Value
	// Line starts with the move.
	Line []game.Move
}

// Analysis is what a search found.
type Analysis struct {
	Position game.Position
	Value
	// Line is legal and starts with a best move for the goal, which is proved to reach
	// Lower however short the search was cut. For a win, a draw or a loss
	// it runs to the end of the game, but BestMove gives only what it has time for.
	// A finished game has none.
	Line []game.Move
	// Moves holds every legal move: that of Line, and then the others, best first.
	Moves []MoveValue
	// Depth is the depth that the estimates of all moves have reached, or the length of
	// the line where no estimate was needed.
	Depth int
	// Nodes and Time are this call's work, without setting up the table.
	Nodes uint64
	Time  time.Duration
	// BookNodes is 0 unless the estimates are those of a Book, and then the work behind them.
	BookNodes uint64
}
