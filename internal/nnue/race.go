package nnue

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// Race is what a guide is asked about a position: whether the attacker can force a
// win within so many plies, where game.MaxPlies stands for any length.
type Race struct {
	Attacker game.Side
	Plies    int
}

// A race pattern is 0 for no race. Otherwise it says whether the side to move attacks,
// and under a limit it is a number with these digits:
//
//	attacking 2 | plies 32 | moves to spare for a line 9 | lines in time 3 | plies to spare for a count 11
const (
	firstOpenRace    = 1
	firstLimitedRace = firstOpenRace + 2
)

// pattern also returns the boards that can still be of use to the attacker.
func (r *Race) pattern(p *game.Position) (Pattern, game.Mask) {
	attacking := p.ToMove() == r.Attacker
	if r.Plies >= game.MaxPlies {
		return OpenRace(attacking), game.Full
	}
	needs := tactics.NeedsOf(p, r.Attacker)
	return LimitedRace(p.Rules(), attacking, r.Plies, needs.PliesToLine(p, r.Attacker), needs)
}

// OpenRace returns the race pattern for a win of any length.
func OpenRace(attacking bool) Pattern {
	if attacking {
		return firstOpenRace + 1
	}
	return firstOpenRace
}

// LimitedRace returns the race pattern for a win within so many plies, where a line takes
// toLine at least. It also returns the boards on the lines that there is time for.
func LimitedRace(rules game.Rules, attacking bool, plies, toLine int, needs tactics.Needs) (Pattern, game.Mask) {
	role := int(OpenRace(attacking) - firstOpenRace)
	inTime := needs.Lines.Within((plies + role) >> 1)
	forLine, forCount := min(max(plies+2-toLine, 0)>>1, 8), 0
	if rules == game.CodinGame {
		forCount = min(max(plies+1-needs.ToShutAll, 0), 10)
	}
	return Pattern(firstLimitedRace + (((role*32+min(plies, 31))*9+forLine)*3+min(max(inTime.Count()-1, 0), 2))*11 + forCount), inTime.Boards()
}

func raceFeatures(p Pattern) (f Features) {
	rest, next := int(p), 0
	digit := func(base int) (d int) {
		d, rest = rest%base, rest/base
		return d
	}
	add := func(value, values int) {
		f.add(next + value)
		next += values
	}
	switch {
	case p >= firstLimitedRace:
		rest -= firstLimitedRace
		forCount, lines, forLine, plies, attacking := digit(11), digit(3), digit(9), digit(32), digit(2)
		add(attacking*32+plies, 64)
		add((attacking*9+forLine)*3+lines, 54)
		add(attacking*11+forCount, 22)
		add(plies/4*9+forLine, 72)
		add(plies/2, 16)
	case p >= firstOpenRace:
		add(rest-firstOpenRace, 2)
	}
	return f
}
