package solver

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// study is all that one call knows of an ongoing position. Everything proved is
// kept with the moves, so the position's value always has a move behind it.
type study struct {
	*job
	position game.Position
	request  Request
	options  []option
	// depth is that of the options' estimates.
	depth int
	// recalled is the estimate that the store had, if any.
	recalled Estimate
	// recalledResult is set if the store had the position's result.
	recalledResult bool
	// allLines asks for every proved move's line, and not just the best one's.
	allLines bool
	// glanced is set once every option has an estimate of some kind.
	glanced bool
	// estimatesAll is set when every move is estimated to that depth.
	estimatesAll bool
	// chosen, if set, is the only option to report.
	chosen *option
}

// option is one legal move.
type option struct {
	move   game.Move
	bounds Bounds
	// proved is the line that was drawn for the bounds in provedFor.
	proved    []game.Move
	provedFor Bounds

	expected  float64
	estimated []game.Move
}

func newStudy(j *job, p game.Position, r Request) *study {
	var room [game.MaxPlies]game.Move
	moves := p.AppendMoves(room[:0])
	st := &study{job: j, position: p, request: r, options: make([]option, len(moves)), depth: 1}
	for i, move := range moves {
		st.options[i] = option{move: move, bounds: Unbounded().OfMove(), expected: 0.5}
	}
	if r.Progress != nil {
		j.progress = func() {
			st.harvest()
			r.Progress(st.snapshot())
		}
	}
	st.harvest()
	st.recallPosition()
	return st
}

// bounds returns what is proved of the position.
func (st *study) bounds() Bounds {
	b := Bounds{proved.Lowest, proved.Lowest}
	for i := range st.options {
		b = Bounds{max(b.Lower, st.options[i].bounds.Lower), max(b.Upper, st.options[i].bounds.Upper)}
	}
	return b
}

// surest returns a move that reaches the position's lower bound.
func (st *study) surest() *option {
	best := &st.options[0]
	for i := range st.options {
		if st.options[i].bounds.Lower > best.bounds.Lower {
			best = &st.options[i]
		}
	}
	return best
}

func (st *study) option(move game.Move) *option {
	for i := range st.options {
		if st.options[i].move == move {
			return &st.options[i]
		}
	}
	return nil
}

// learn takes in the value of the position after the move.
func (o *option) learn(next proved.Value) { o.bounds = o.bounds.Merge(next.OfMove()) }

// learn takes in a value of the position.
func (st *study) learn(b proved.Value) {
	for i := range st.options {
		o := &st.options[i]
		o.bounds.Upper = min(o.bounds.Upper, b.Upper)
		if b.Move == o.move || b.Move == game.NoMove {
			o.bounds.Lower = max(o.bounds.Lower, b.Lower)
		}
	}
}

// glance gives every move a first estimate. An easy endgame never needs one,
// and would spend a third of its time on it.
func (st *study) glance() {
	if st.glanced {
		return
	}
	st.glanced = true
	for i, score := range st.lead.estimator.Glance(&st.position, st.position.Moves()) {
		st.options[i].expected = score.Expected()
	}
}

// harvest takes in what the table and the static tests know.
func (st *study) harvest() {
	for _, attacker := range [...]game.Side{game.X, game.O} {
		st.learn(st.lead.prover.Known(&st.position, attacker))
		for i := range st.options {
			if o := &st.options[i]; !o.bounds.Exact() {
				next := st.position.After(o.move)
				o.learn(st.lead.prover.Known(&next, attacker))
			}
		}
	}
}

// askPosition and askMove search for at most so many nodes.
func (st *study) askPosition(q Question, nodes uint64) {
	st.learn(st.ask(&st.position, q, nodes))
}

func (st *study) askMove(o *option, q Question, nodes uint64) {
	next := st.position.After(o.move)
	o.learn(st.ask(&next, q, nodes))
}

// precision returns what the goal wants proved, and whether of every move.
func (g Goal) precision() (want precision, everyMove bool) {
	switch g {
	case GoalWin:
		return winOrNot, false
	case GoalResult:
		return resultOnly, false
	case GoalMoves:
		return resultAndLength, true
	case GoalMoveResults:
		return resultOnly, true
	default:
		return resultAndLength, false
	}
}

func (st *study) goalMet() bool {
	want, everyMove := st.request.Goal.precision()
	for i := range st.options {
		if everyMove && !want.metBy(st.options[i].bounds) {
			return false
		}
	}
	return want.metBy(st.bounds())
}
