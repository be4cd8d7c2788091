package protocol

import (
	"fmt"
	"math"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func (t *ugiTask) sayInfo(a solver.Analysis) {
	ranked := t.ranked(a)
	perSecond := float64(a.Nodes) / max(a.Time, time.Microsecond).Seconds()
	for i, m := range ranked[:min(len(ranked), t.lines)] {
		rank := ""
		if t.lines > 1 {
			rank = fmt.Sprintf(" multipv %d", i+1)
		}
		t.session.say("info depth %d%s score %s time %d nodes %d nps %.0f pv %s",
			a.Depth, rank, formatScore(m.Value), a.Time.Milliseconds(), a.Nodes, perSecond, notation.Grid.FormatMoves(t.position, m.Line))
	}
}

// sayBestMove names the reply to ponder on as well, if asked to and if the line has one.
func (t *ugiTask) sayBestMove(line []game.Move, withReply bool) {
	allowed := t.among
	if len(allowed) == 0 {
		allowed = t.position.Moves()
	}
	move, reply := chosenMove(line, allowed), ""
	if withReply && len(line) > 1 {
		reply = " ponder " + notation.Grid.FormatMove(t.position.After(move), line[1])
	}
	t.session.say("bestmove %s%s", notation.Grid.FormatMove(t.position, move), reply)
}

// formatScore takes "mate" from the proved bounds alone. It counts moves, not
// plies, and is marked as a bound while a shorter mate is possible.
func formatScore(v solver.Value) string {
	plies, decisive := v.PliesAtMost()
	if !decisive {
		return fmt.Sprintf("cp %d", centipawns(v.Expected))
	}
	moves, bound := (plies+1)/2, " lowerbound"
	if v.Result() == solver.Loss {
		moves, bound = -moves, " upperbound"
	}
	if v.Exact() {
		bound = ""
	}
	return fmt.Sprintf("mate %d%s", moves, bound)
}

// centipawns puts an expected score on the Elo scale, within ±1600.
func centipawns(expected float64) int {
	const nearest = 1e-4
	expected = min(max(expected, nearest), 1-nearest)
	return int(math.Round(400 * math.Log10(expected/(1-expected))))
}
