package annotate

import (
	"time"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

// defaultGameTime is the time for a game whose Budget sets no limit.
const defaultGameTime = 10 * time.Second

// Budget bounds the work on a game. Where several limits are set, all hold.
type Budget struct {
	Position solver.Limits
	Game     time.Duration
}

const (
	// secondLookPart is the part of a game's time that is kept for doubtful verdicts.
	secondLookPart = 0.3
	// leastTime stands in for no time at all, which the solver would read as no limit.
	leastTime = 100 * time.Microsecond
	// The search for exact lengths changes no mark, so it gets at most lengthNodes, and
	// one of lengthParts of the time that is left over.
	lengthNodes, lengthParts = 100_000, 4
)

// clock shares a game's time among its positions. Each share is a part of what is
// left, so time that a quick proof did not need goes to the others.
type clock struct {
	Budget
	started time.Time
	spent   []time.Duration
}

func startClock(budget Budget, positions int) clock {
	if budget == (Budget{}) {
		budget.Game = defaultGameTime
	}
	return clock{Budget: budget, started: time.Now(), spent: make([]time.Duration, positions)}
}

func (c *clock) left() time.Duration { return c.Game - time.Since(c.started) }

// done returns the part of the work that is done, given that of the first pass.
func (c *clock) done(firstPass float64) float64 {
	if c.Game == 0 {
		return firstPass
	}
	return min(1, max((1-secondLookPart)*firstPass, 1-float64(c.left())/float64(c.Game)))
}

// firstShare returns the limits for position i: an even share with the i earlier
// ones that are still to come.
func (c *clock) firstShare(i int) solver.Limits {
	if c.Game == 0 {
		return c.Position
	}
	left := c.left() - time.Duration(secondLookPart*float64(c.Game))
	return c.within(i, left/time.Duration(i+1))
}

// allowsSecondLook is false under limits by which another search would get no further.
func (c *clock) allowsSecondLook() bool {
	return c.Game != 0 && c.Position.Nodes == 0 && c.Position.Depth == 0
}

// secondShare returns the limits for searching position i again, as the first of
// so many. It reports false if they are too small to add anything.
func (c *clock) secondShare(i, count int, nextToProofs bool) (solver.Limits, bool) {
	// One share is held back for the doubts that this search may raise. Next to the
	// proofs, it raises them only by ending early.
	shares := count + 1
	if nextToProofs {
		shares = min(count, 2)
	}
	limits := c.within(i, c.left()/time.Duration(shares))
	return limits, limits.Time > max(leastTime, c.spent[i]/4)
}

// within fits a share of the game's time into what position i may still take.
func (c *clock) within(i int, share time.Duration) solver.Limits {
	limits := c.Position
	if limits.Time != 0 {
		share = min(share, limits.Time-c.spent[i])
	}
	limits.Time = max(share, leastTime)
	return limits
}

// limitsForLengths returns a small part of what a search left of its limits.
func limitsForLengths(limits solver.Limits, used solver.Analysis) (solver.Limits, bool) {
	rest := solver.Limits{Nodes: lengthNodes, Depth: limits.Depth}
	if limits.Nodes != 0 {
		rest.Nodes = min(rest.Nodes, limits.Nodes-min(limits.Nodes, used.Nodes))
	}
	if limits.Time != 0 {
		rest.Time = (limits.Time - used.Time) / lengthParts
	}
	return rest, rest.Nodes > 0 && (limits.Time == 0 || rest.Time > 0)
}
