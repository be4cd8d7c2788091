package engine

import (
	"cmp"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// root is all that one call knows of an ongoing position. Everything proved is
// kept with the moves, so the position's value always has a move behind it.
type root struct {
	*job
	position game.Position
	request  Request
	moves    []rootMove
	// depth is what every move's estimate has reached.
	depth int
	// recalled is the estimate that the store had, if any.
	recalled Estimate
	// bookNodes is the work behind the estimates, if they are the book's.
	bookNodes uint64
	// recalledResult is set if the store had the position's result.
	recalledResult bool
	// allLines asks for every proved move's line, and not just the best one's.
	allLines bool
	// evaluated is set once every move has an estimate of some kind.
	evaluated bool
	// estimatesAll is set when every move is estimated to that depth.
	estimatesAll bool
	// restricted is set if the request leaves some moves out.
	restricted bool
	// holdsOut is the lower bound, short of a draw, that the best move must keep if any move does.
	holdsOut proved.Score
	// chosen, if set, is the only move to report.
	chosen *rootMove
}

// rootMove is one legal move.
type rootMove struct {
	move   game.Move
	bounds proved.Bounds
	// excluded moves are neither searched nor reported.
	excluded bool
	// provedLine was drawn for the bounds in provedFor.
	provedLine []game.Move
	provedFor  proved.Bounds

	expected  float64
	estimated []game.Move
}

func newRoot(j *job, p game.Position, request Request) *root {
	var room [game.MaxPlies]game.Move
	legal := p.AppendMoves(room[:0])
	r := &root{job: j, position: p, request: request, moves: make([]rootMove, len(legal)), depth: 1, holdsOut: proved.Lowest}
	for i, move := range legal {
		r.moves[i] = rootMove{move: move, bounds: proved.Unbounded().OfMove(), expected: 0.5}
	}
	r.restrict(request.Among)
	if request.Progress != nil {
		j.progressPeriod = cmp.Or(request.ProgressPeriod, usualProgressPeriod)
		j.nextProgress, j.progress = j.progressPeriod, func() {
			if r.readTable(); !r.void() {
				request.Progress(r.snapshot())
			}
		}
	}
	r.readTable()
	r.recallPosition()
	return r
}

func (r *root) restrict(among []game.Move) {
	if !slices.ContainsFunc(among, func(move game.Move) bool { return r.find(move) != nil }) {
		return
	}
	for i := range r.moves {
		m := &r.moves[i]
		m.excluded = !slices.Contains(among, m.move)
		r.restricted = r.restricted || m.excluded
	}
}

// bounds returns what is proved of the position.
func (r *root) bounds() proved.Bounds {
	b := proved.Exactly(proved.Lowest)
	for i := range r.moves {
		b.Lower, b.Upper = max(b.Lower, r.moves[i].bounds.Lower), max(b.Upper, r.moves[i].bounds.Upper)
	}
	return b
}

// surest returns a move that reaches the position's lower bound.
func (r *root) surest() *rootMove {
	best := &r.moves[0]
	for i := range r.moves {
		if r.moves[i].bounds.Lower > best.bounds.Lower {
			best = &r.moves[i]
		}
	}
	return best
}

func (r *root) find(move game.Move) *rootMove {
	for i := range r.moves {
		if r.moves[i].move == move {
			return &r.moves[i]
		}
	}
	return nil
}

// learn takes in a value of the position.
func (r *root) learn(v proved.Value) {
	possible := v.Move == game.NoMove
	crossed := false
	for i := range r.moves {
		m := &r.moves[i]
		m.bounds.Upper = min(m.bounds.Upper, v.Upper)
		if v.Move == m.move || v.Move == game.NoMove {
			m.bounds.Lower, possible = max(m.bounds.Lower, v.Lower), true
		}
		crossed = crossed || m.bounds.Crossed()
	}
	if crossed || !possible {
		r.contradict(&r.position)
	}
}

// learnAfter takes in bounds of the position after a move.
func (r *root) learnAfter(m *rootMove, next proved.Bounds) {
	if m.bounds = m.bounds.Merge(next.OfMove()); m.bounds.Crossed() {
		r.contradict(&r.position)
	}
}

// evaluateStatically gives every move a first estimate. An easy endgame never needs one,
// and would spend a third of its time on it.
func (r *root) evaluateStatically() {
	if r.evaluated {
		return
	}
	r.evaluated = true
	for i, score := range r.lead.estimator.Glance(&r.position, r.position.Moves()) {
		r.moves[i].expected = score.Points(&r.position)
	}
}

// readTable takes in what the table and the static tests know.
func (r *root) readTable() {
	for _, attacker := range [...]game.Side{game.X, game.O} {
		r.learn(r.lead.prover.Known(&r.position, attacker))
		for i := range r.moves {
			if m := &r.moves[i]; !m.bounds.Exact() {
				next := r.position.After(m.move)
				r.learnAfter(m, r.lead.prover.Known(&next, attacker).Bounds)
			}
		}
	}
}

// askPosition and askMove search for at most so many nodes.
func (r *root) askPosition(q proved.Question, nodes uint64) {
	r.learn(r.ask(&r.position, q, nodes))
}

func (r *root) askMove(m *rootMove, q proved.Question, nodes uint64) {
	next := r.position.After(m.move)
	r.learnAfter(m, r.ask(&next, q, nodes).Bounds)
}
