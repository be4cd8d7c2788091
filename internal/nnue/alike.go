package nnue

import "sync"

// firstAlike maps a board's pattern to the first that has the same features, whose rows it shares.
// One pattern in five has such an earlier one, which saves memory and lets a Copy learn of both at once.
var firstAlike = sync.OnceValue(func() *[Patterns]Pattern {
	const unlikeBoards = 8_800
	table, firsts := new([Patterns]Pattern), make(map[Features]Pattern, unlikeBoards)
	for p := range Pattern(Patterns) {
		table[p] = p
		if mine, theirs := p.Split(); p.Decided() || mine.HasLine() || theirs.HasLine() {
			continue
		}
		features := boardFeaturesOf(p)
		if first, met := firsts[features]; met {
			table[p] = first
		} else {
			firsts[features] = p
		}
	}
	return table
})
