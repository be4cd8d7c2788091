package engine

import (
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
	// depth is that of the moves' estimates.
	depth int
	// recalled is the estimate that the store had, if any.
	recalled Estimate
	// recalledResult is set if the store had the position's result.
	recalledResult bool
	// allLines asks for every proved move's line, and not just the best one's.
	allLines bool
	// evaluated is set once every move has an estimate of some kind.
	evaluated bool
	// estimatesAll is set when every move is estimated to that depth.
	estimatesAll bool
	// chosen, if set, is the only move to report.
	chosen *rootMove
}

// rootMove is one legal move.
type rootMove struct {
	move   game.Move
	bounds proved.Bounds
	// provedLine was drawn for the bounds in provedFor.
	provedLine []game.Move
	provedFor  proved.Bounds

	expected  float64
	estimated []game.Move
}

func newRoot(j *job, p game.Position, request Request) *root {
	var room [game.MaxPlies]game.Move
	legal := p.AppendMoves(room[:0])
	r := &root{job: j, position: p, request: request, moves: make([]rootMove, len(legal)), depth: 1}
	for i, move := range legal {
		r.moves[i] = rootMove{move: move, bounds: proved.Unbounded().OfMove(), expected: 0.5}
	}
	if request.Progress != nil {
		j.progress = func() {
			r.readTable()
			request.Progress(r.snapshot())
		}
	}
	r.readTable()
	r.recallPosition()
	return r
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

// learn takes in the value of the position after the move.
func (m *rootMove) learn(next proved.Value) { m.bounds = m.bounds.Merge(next.OfMove()) }

// learn takes in a value of the position.
func (r *root) learn(b proved.Value) {
	for i := range r.moves {
		m := &r.moves[i]
		m.bounds.Upper = min(m.bounds.Upper, b.Upper)
		if b.Move == m.move || b.Move == game.NoMove {
			m.bounds.Lower = max(m.bounds.Lower, b.Lower)
		}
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
		r.moves[i].expected = score.Expected()
	}
}

// readTable takes in what the table and the static tests know.
func (r *root) readTable() {
	for _, attacker := range [...]game.Side{game.X, game.O} {
		r.learn(r.lead.prover.Known(&r.position, attacker))
		for i := range r.moves {
			if m := &r.moves[i]; !m.bounds.Exact() {
				next := r.position.After(m.move)
				m.learn(r.lead.prover.Known(&next, attacker))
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
	m.learn(r.ask(&next, q, nodes))
}
