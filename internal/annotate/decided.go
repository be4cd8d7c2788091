package annotate

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

// clearLead is the expected score from which an unproved game counts as decided.
const clearLead = 0.8

func provedFrom(plies []Ply) int {
	from := 0
	for i := len(plies) - 1; i >= 0 && plies[i].proved(); i-- {
		from = i + 1
	}
	return from
}

// decidingPly returns the last ply that changed the result. Where the proofs do
// not reach back to it, the estimates name one, and proved is false.
func decidingPly(plies []Ply, final solver.Value) (ply int, proved bool) {
	for i, p := range slices.Backward(plies) {
		if p.Worsens && settled(p.Played.Bounds) {
			return i + 1, true
		}
		if !p.Keeps {
			break
		}
	}
	switch {
	case final.Result() == solver.Draw:
		return lastLeadLost(plies), false
	case final.Expected >= clearLead:
		return costliestSlip(plies, len(plies)-1), false
	case final.Expected <= 1-clearLead:
		return costliestSlip(plies, len(plies)-2), false
	}
	return 0, false
}

// costliestSlip returns the loser's worst move since the loser last stood level,
// given the index of the loser's last move.
func costliestSlip(plies []Ply, last int) int {
	ply, worst := 0, 0.0
	for i := last; i >= 0; i -= 2 {
		if plies[i].Fall > worst {
			ply, worst = i+1, plies[i].Fall
		}
		if plies[i].Before.Expected >= 0.5 && ply != 0 {
			break
		}
	}
	return ply
}

// lastLeadLost returns the last marked move by a side that stood clearly better.
func lastLeadLost(plies []Ply) int {
	for i, p := range slices.Backward(plies) {
		if p.Mark != NoMark && p.Before.Expected >= clearLead {
			return i + 1
		}
	}
	return 0
}
