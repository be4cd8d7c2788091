package protocol

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// goRequest is what a "go" command asks for.
type goRequest struct {
	limits           solver.Limits
	infinite, ponder bool
	// mate is in moves of the winner.
	mate        int
	searchMoves []string
	// clock and increment are by side. A clock of zero was not given.
	clock, increment [2]time.Duration
	movesToGo        int
}

func parseGo(args []string) (goRequest, error) {
	var r goRequest
	listsMoves := false
	for i := 0; i < len(args); i++ {
		word := strings.ToLower(args[i])
		switch {
		case word == "infinite":
			r.infinite = true
			continue
		case word == "ponder":
			r.ponder = true
			continue
		case word == "searchmoves":
			listsMoves = true
			continue
		case listsMoves && len(word) <= len("a1"):
			r.searchMoves = append(r.searchMoves, word)
			continue
		}
		var value string
		if i++; i < len(args) {
			value = args[i]
		}
		n, err := strconv.ParseInt(value, 10, 64)
		if !r.set(word, n) {
			return r, fmt.Errorf("go does not take %.40q", word)
		}
		if err != nil {
			return r, fmt.Errorf("go %s needs a whole number", word)
		}
	}
	return r, nil
}

// set reports whether the word names a limit. Anything below 1 counts as 1: a
// clock that has run out still wants a move.
func (r *goRequest) set(word string, n int64) bool {
	const longest = 365 * 24 * time.Hour
	n = max(n, 1)
	duration := time.Duration(min(n, longest.Milliseconds())) * time.Millisecond
	switch word {
	case "movetime":
		r.limits.Time = duration
	case "nodes":
		r.limits.Nodes = uint64(n)
	case "depth":
		r.limits.Depth = int(min(n, game.MaxPlies))
	case "mate":
		r.mate = int(min(n, (game.MaxPlies+1)/2))
	case "movestogo":
		r.movesToGo = int(min(n, game.MaxPlies))
	case "p1time", "xtime", "wtime":
		r.clock[game.X] = duration
	case "p2time", "otime", "btime":
		r.clock[game.O] = duration
	case "p1inc", "xinc", "winc":
		r.increment[game.X] = duration
	case "p2inc", "oinc", "binc":
		r.increment[game.O] = duration
	default:
		return false
	}
	return true
}

// limitsFor returns the tightest of the request's limits, its clock and the caps.
func (r *goRequest) limitsFor(p game.Position, caps solver.Limits) solver.Limits {
	if r.infinite {
		return solver.Limits{Depth: matePlies(r.mate)}
	}
	return solver.Limits{
		Time:  tighter(tighter(r.limits.Time, caps.Time), r.shareOfClock(p)),
		Nodes: tighter(r.limits.Nodes, caps.Nodes),
		Depth: tighter(tighter(r.limits.Depth, caps.Depth), matePlies(r.mate)),
	}
}

// matePlies returns the plies of a win in so many moves, and 0 for 0.
func matePlies(moves int) int { return max(2*moves-1, 0) }

// shareOfClock spreads the clock over the moves that are likely to need
// thought, and never takes more than half of it. It is zero without a clock.
func (r *goRequest) shareOfClock(p game.Position) time.Duration {
	const usualPlies, fewestMovesLeft = 56, 6
	side := p.ToMove()
	movesLeft := tighter(r.movesToGo, max((usualPlies-p.Ply())/2, fewestMovesLeft))
	return min(r.clock[side]/time.Duration(movesLeft)+r.increment[side]*3/4, r.clock[side]/2)
}

// tighter returns the smaller of two limits, where zero is no limit.
func tighter[T int | uint64 | time.Duration](a, b T) T {
	return cmp.Or(min(a, b), max(a, b))
}
