package solver

import (
	"cmp"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// valueOf joins an estimate to bounds. It keeps the estimate clear of the exact
// scores, so that rounding cannot make it look proved.
func valueOf(b Bounds, expected float64) Value {
	const margin = 0.001
	switch b.Result() {
	case Win:
		expected = 1
	case Loss:
		expected = 0
	case Draw:
		expected = 0.5
	case NoWin:
		expected = min(max(expected, margin), 0.5-margin)
	case NoLoss:
		expected = min(max(expected, 0.5+margin), 1-margin)
	case Unknown:
		if expected = min(max(expected, margin), 1-margin); expected > 0.5-margin && expected < 0.5+margin {
			expected = 0.5 + margin*float64(cmp.Or(cmp.Compare(expected, 0.5), 1))
		}
	}
	return Value{b, expected}
}

func (o *option) value() Value { return valueOf(o.bounds, o.expected) }

// hasLine reports whether the proved line suits the bounds as they now stand.
func (o *option) hasLine() bool {
	most, decisive := o.bounds.PliesAtMost()
	if o.proved == nil || o.provedFor == o.bounds {
		return o.proved != nil
	}
	// The winner's first move has to be proved to keep within the limit as it now stands.
	return decisive && !o.bounds.Exact() && len(o.proved) <= most && (o.bounds.Lower > 0 || o.provedFor.Upper == o.bounds.Upper)
}

func (o *option) estimatedLine() []game.Move {
	if o.estimated == nil {
		return []game.Move{o.move}
	}
	return o.estimated
}

func (o *option) line() []game.Move {
	switch {
	case !o.bounds.Result().Settled():
		return o.estimatedLine()
	case o.hasLine():
		return o.proved
	}
	return []game.Move{o.move}
}

// ranked returns the options, best first.
func (st *study) ranked() []*option {
	options := make([]*option, len(st.options))
	for i := range options {
		options[i] = &st.options[i]
	}
	slices.SortStableFunc(options, func(a, b *option) int {
		return cmp.Or(cmp.Compare(b.value().Expected, a.value().Expected), cmp.Compare(b.bounds.Lower, a.bounds.Lower), cmp.Compare(b.bounds.Upper, a.bounds.Upper))
	})
	return options
}

// reported returns the options that the analysis lists.
func (st *study) reported() []*option {
	if st.chosen != nil {
		return []*option{st.chosen}
	}
	if !st.bounds().Result().Settled() || st.allLines && !st.goalMet() {
		st.glance()
	}
	return st.ranked()
}

// snapshot returns what is known, without any search.
func (st *study) snapshot() Analysis { return st.analysis(st.reported()) }

func (st *study) analysis(options []*option) Analysis {
	a := Analysis{Position: st.position, Moves: make([]MoveValue, len(options)), Depth: st.depth, Nodes: st.nodes.Load(), Time: st.elapsed()}
	for i, o := range options {
		a.Moves[i] = MoveValue{Move: o.move, Value: o.value(), Line: o.line()}
	}
	a.Value, a.Line = valueOf(st.bounds(), a.Moves[0].Expected), a.Moves[0].Line
	if st.depth == 1 && a.Result().Settled() {
		a.Depth = len(a.Line)
	}
	return a
}

// conclude draws the proved lines, stores what was costly, and returns the analysis.
func (st *study) conclude() Analysis {
	// A move to play is wanted on time more than its line is.
	if st.chosen == nil {
		st.harvest()
		st.overtime()
	}
	options := st.reported()
	for i, o := range options {
		if (i == 0 || st.allLines) && o.bounds.Result().Settled() && !o.hasLine() {
			o.proved, o.provedFor = st.provedLine(st.position, o.move, o.bounds), o.bounds
		}
	}
	a := st.analysis(options)
	st.keep(a)
	return a
}
