package engine

import (
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// The types here are documented in package solver, which offers them to other programs.

// Limits bounds the work on one position. A zero field sets no limit.
type Limits struct {
	Time  time.Duration
	Nodes uint64
	Depth int
}

// Request says what to find out about a position.
type Request struct {
	Goal           Goal
	Limits         Limits
	Among          []game.Move
	Recall         bool
	Book           bool
	Progress       func(Analysis)
	ProgressPeriod time.Duration
}

// Value is what is proved of a position or a move, and an estimate that agrees with it.
type Value struct {
	proved.Bounds
	Expected float64
}

// MoveValue is the worth of one legal move, and a line that starts with it.
type MoveValue struct {
	Move game.Move
	Value
	Line []game.Move
}

// Analysis is what a search found. Its best move comes first.
type Analysis struct {
	Position game.Position
	Value
	Moves     []MoveValue
	Depth     int
	Nodes     uint64
	Time      time.Duration
	BookNodes uint64
}
