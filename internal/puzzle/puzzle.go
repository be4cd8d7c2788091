// Package puzzle finds positions in which exactly one move wins, and in which the
// winner then has exactly one fastest move at every turn. All of that is proved: a
// position that the limits leave in doubt is no puzzle.
package puzzle

import (
	"cmp"
	"context"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Criteria say which puzzles are wanted, and how hard to look.
type Criteria struct {
	// MinPlies and MaxPlies bound the length of the solution.
	MinPlies, MaxPlies int
	// Nodes and Time limit each search; a zero sets no limit. Only without Time is
	// the outcome the same on every run.
	Nodes uint64
	Time  time.Duration
}

// Puzzle is a proved win with its solution as the Line.
type Puzzle struct {
	solver.Analysis
	Difficulty Difficulty
}

// verdict is the outcome of a test that a limit may cut short.
type verdict uint8

const (
	no verdict = iota
	yes
	inDoubt
)

// examiner tests positions with a solver that nobody else uses.
type examiner struct {
	Criteria
	solver *solver.Solver
	// nodes counts the work on the current position.
	nodes uint64
	// misses counts the positions of which it stayed open whether they hold a win.
	misses int
}

// examine reports whether the position is a puzzle. The cheap tests come first.
func (e *examiner) examine(ctx context.Context, p game.Position) (Puzzle, verdict) {
	start := time.Now()
	e.nodes = 0
	if len(p.Moves()) < 2 {
		return Puzzle{}, no
	}
	bounds := e.findWin(ctx, p)
	if bounds.Upper < solver.WinIn(e.MaxPlies) || bounds.Lower > solver.WinIn(e.MinPlies) {
		return Puzzle{}, no
	}
	plies, exact := bounds.Plies()
	if !exact {
		return Puzzle{}, inDoubt
	}
	line, found := e.solution(ctx, p, plies)
	if found == yes {
		found = e.onlyWin(ctx, p, line[0])
	}
	if found != yes {
		return Puzzle{}, found
	}
	return Puzzle{
		Analysis: solver.Analysis{
			Position: p, Value: solver.Value{Bounds: bounds, Expected: 1},
			Line: line, Depth: plies, Nodes: e.nodes, Time: time.Since(start),
		},
		Difficulty: difficultyOf(p, line),
	}, yes
}

// findWin looks for a win within MaxPlies, and then for its exact length. Each miss
// halves the nodes for the next look, or a game's opening would take most of the time.
func (e *examiner) findWin(ctx context.Context, p game.Position) solver.Bounds {
	const mostHalvings = 8
	nodes := cmp.Or(e.Nodes>>min(e.misses, mostHalvings), e.Nodes)
	bounds := e.solve(ctx, p, solver.GoalWin, nodes, e.MaxPlies)
	if bounds.Result() == solver.Win {
		return e.solve(ctx, p, solver.GoalFastest, e.Nodes, e.MaxPlies)
	}
	if bounds.Upper >= solver.WinIn(e.MaxPlies) {
		e.misses++
	}
	return bounds
}

func (e *examiner) solve(ctx context.Context, p game.Position, goal solver.Goal, nodes uint64, depth int) solver.Bounds {
	a := e.solver.Solve(ctx, p, solver.Request{Goal: goal, Limits: solver.Limits{Nodes: nodes, Time: e.Time, Depth: depth}})
	e.nodes += a.Nodes
	return a.Bounds
}

// solution returns the line from a position that is a win in exactly so many
// plies, if the winner has just one fastest move at each turn of it.
func (e *examiner) solution(ctx context.Context, p game.Position, plies int) ([]game.Move, verdict) {
	if plies == 0 {
		// A count of boards or a tie can end the game on the loser's own move.
		return nil, yes
	}
	move, found := e.onlyFastest(ctx, p, plies)
	if found != yes || plies == 1 {
		return []game.Move{move}, found
	}
	p.Play(move)
	found = no
	for _, defence := range p.Moves() {
		next := p.After(defence)
		// No defence leaves more than plies-2, so one that leaves no fewer is a longest.
		switch e.winsWithin(ctx, next, plies-3) {
		case yes:
			continue
		case inDoubt:
			found = inDoubt
			continue
		case no:
		}
		rest, restFound := e.solution(ctx, next, plies-2)
		if restFound == yes {
			return append([]game.Move{move, defence}, rest...), yes
		}
		found = max(found, restFound)
	}
	return nil, found
}

// onlyFastest returns the move that wins in so many plies, if no other does.
func (e *examiner) onlyFastest(ctx context.Context, p game.Position, plies int) (game.Move, verdict) {
	only, found := game.NoMove, yes
	for _, m := range p.Moves() {
		switch e.losesWithin(ctx, p.After(m), plies-1) {
		case yes:
			if only != game.NoMove {
				return game.NoMove, no
			}
			only = m
		case inDoubt:
			found = inDoubt
		case no:
		}
	}
	if only == game.NoMove {
		return only, inDoubt
	}
	return only, found
}

func (e *examiner) winsWithin(ctx context.Context, p game.Position, plies int) verdict {
	if plies < 0 {
		return no
	}
	bounds := e.within(ctx, p, plies)
	return decide(bounds.Lower >= solver.WinIn(plies), plies == 0 || bounds.Upper < solver.WinIn(plies))
}

func (e *examiner) losesWithin(ctx context.Context, p game.Position, plies int) verdict {
	bounds := e.within(ctx, p, plies)
	return decide(bounds.Upper <= solver.LossIn(plies), plies == 0 || bounds.Lower > solver.LossIn(plies))
}

// within looks so many plies ahead, which may be none.
func (e *examiner) within(ctx context.Context, p game.Position, plies int) solver.Bounds {
	if plies == 0 && p.Status() == game.Ongoing {
		return solver.Unbounded()
	}
	return e.solve(ctx, p, solver.GoalFastest, e.Nodes, max(plies, 1))
}

func decide(proved, disproved bool) verdict {
	switch {
	case proved:
		return yes
	case disproved:
		return no
	}
	return inDoubt
}

// onlyWin reports whether every move but the key fails to win, however slowly. A
// quick pass comes first, since a second win is often far easier to find than the
// other moves are to refute.
func (e *examiner) onlyWin(ctx context.Context, p game.Position, key game.Move) verdict {
	const quickNodes = 2000
	var doubtful []game.Position
	for _, m := range p.Moves() {
		if m == key {
			continue
		}
		switch next := p.After(m); e.loses(ctx, next, cmp.Or(min(e.Nodes, quickNodes), quickNodes)) {
		case yes:
			return no
		case inDoubt:
			doubtful = append(doubtful, next)
		case no:
		}
	}
	for _, next := range doubtful {
		switch e.loses(ctx, next, e.Nodes) {
		case yes:
			return no
		case inDoubt:
			return inDoubt
		case no:
		}
	}
	return yes
}

func (e *examiner) loses(ctx context.Context, p game.Position, nodes uint64) verdict {
	bounds := e.solve(ctx, p, solver.GoalResult, nodes, 0)
	return decide(bounds.Upper < 0, bounds.Lower >= 0)
}
