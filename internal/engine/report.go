package engine

import (
	"cmp"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

func valueOf(b proved.Bounds, expected float64) Value { return Value{b, b.Clamp(expected)} }

func (m *rootMove) value() Value { return valueOf(m.bounds, m.expected) }

// leaning orders the unsettled moves whose estimates are clamped to one value.
func (m *rootMove) leaning() float64 {
	if m.bounds.Result().Settled() {
		return 0
	}
	return m.expected
}

// hasLine reports whether the proved line suits the bounds as they now stand.
func (m *rootMove) hasLine() bool {
	switch b := m.bounds; {
	case m.provedLine == nil:
		return false
	case b.Exact():
		return m.provedFor == b
	case b.Lower > 0:
		// The winner's moves were chosen to keep within that limit, and no tighter one.
		return m.provedFor.Lower == b.Lower
	default:
		return m.provedFor.Upper == b.Upper
	}
}

func (m *rootMove) estimatedLine() []game.Move {
	if m.estimated == nil {
		return []game.Move{m.move}
	}
	return m.estimated
}

func (m *rootMove) line() []game.Move {
	switch {
	case !m.bounds.Result().Settled():
		return m.estimatedLine()
	case m.hasLine():
		return m.provedLine
	}
	return []game.Move{m.move}
}

// ranked returns the moves, best first. No estimate comes before a move that is
// proved to keep the result.
func (r *root) ranked() []*rootMove {
	moves, secured := make([]*rootMove, 0, len(r.moves)), proved.Lowest
	for i := range r.moves {
		if m := &r.moves[i]; !m.excluded {
			moves, secured = append(moves, m), max(secured, m.bounds.Lower)
		}
	}
	slices.SortStableFunc(moves, func(a, b *rootMove) int {
		return cmp.Or(cmp.Compare(b.value().Expected, a.value().Expected), cmp.Compare(b.bounds.Lower, a.bounds.Lower), cmp.Compare(b.bounds.Upper, a.bounds.Upper), cmp.Compare(b.leaning(), a.leaning()))
	})
	if secured < 0 {
		secured = min(secured, r.holdsOut)
	}
	first := slices.IndexFunc(moves, func(m *rootMove) bool { return m.bounds.Lower >= secured })
	best := moves[first]
	copy(moves[1:], moves[:first])
	moves[0] = best
	return moves
}

// reported returns the moves that the analysis lists.
func (r *root) reported() []*rootMove {
	if r.chosen != nil {
		return []*rootMove{r.chosen}
	}
	if !r.bounds().Result().Settled() || r.allLines && !r.goalMet() {
		r.evaluateStatically()
	}
	return r.ranked()
}

// snapshot returns what is known, without any search.
func (r *root) snapshot() Analysis { return r.analysis(r.reported()) }

func (r *root) analysis(moves []*rootMove) Analysis {
	a := Analysis{Position: r.position, Moves: make([]MoveValue, len(moves)), Depth: r.depth, Nodes: r.nodes.Load(), Time: r.elapsed(), BookNodes: r.bookNodes}
	for i, m := range moves {
		a.Moves[i] = MoveValue{Move: m.move, Value: m.value(), Line: m.line()}
	}
	// No more is claimed than the first move secures.
	a.Value = valueOf(proved.Bounds{Lower: a.Moves[0].Lower, Upper: r.bounds().Upper}, a.Moves[0].Expected)
	if r.depth == 1 && a.Result().Settled() {
		a.Depth = len(a.Moves[0].Line)
	}
	return a
}

// conclude draws the proved lines, stores what was costly, and returns the analysis.
func (r *root) conclude() Analysis {
	// A move to play is wanted on time more than its line is.
	if r.chosen == nil {
		r.readTable()
		r.overtime()
	}
	moves := r.reported()
	for i, m := range moves {
		if (i == 0 || r.allLines) && m.bounds.Result().Settled() && !m.hasLine() && !r.void() {
			m.provedLine, m.provedFor = r.provedLine(r.position, m.move, m.bounds), m.bounds
		}
	}
	a := r.analysis(moves)
	r.keep(a)
	return a
}
