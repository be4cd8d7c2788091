package match

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Host runs a match for a person: it shows how it stands, and keeps the games.
type Host struct {
	Test SPRT
	// StopEarly ends the match once Test has a verdict.
	StopEarly bool
	// Games is given each game as its pair ends. If that fails, the match ends.
	Games io.Writer
	// Warn is told of mishaps, some of them again and again.
	Warn     func(string)
	Progress func(string)
}

// Run plays the match until it is over or ctx ends, and reports on the finished pairs.
func (h Host) Run(ctx context.Context, m Match) Report {
	if len(m.Openings) < m.Pairs {
		h.Warn(fmt.Sprintf("only %s for %d pairs of games, so games may repeat", render.Plural(len(m.Openings), "opening", "openings"), m.Pairs))
	}
	began := time.Now()
	m.OnPair = func(pair Pair, standing Standing) bool {
		h.warnOfMishaps(&m, pair)
		progress := render.Progress{Done: standing.Games(), Noun: "games", Fraction: float64(standing.Games()) / float64(2*m.Pairs), Elapsed: time.Since(began)}
		h.Progress(fmt.Sprintf("%s  %s", standing.Score, progress))
		for i := range pair.Games {
			if _, err := fmt.Fprintln(h.Games, notation.Native.FormatGame(m.Record(pair, i))); err != nil {
				return false
			}
		}
		return !h.StopEarly || h.Test.Verdict(standing.Score) == Undecided
	}
	return m.Report(m.Run(ctx), h.Test)
}

func (h Host) warnOfMishaps(m *Match, pair Pair) {
	for i, g := range pair.Games {
		for side := game.X; side <= game.O; side++ {
			name := m.Entrants[EntrantOf(i, side)].Name
			if g.LeftOpening[side] {
				h.Warn(name + " ignores the moves offered, so it cannot be held to an opening. Its games go on " +
					"from its own move: they are not true pairs and may repeat, so the error of the Elo is too small")
			}
			if g.Forfeit != nil && g.Forfeit.Side == side {
				h.Warn(fmt.Sprintf("game %d.%d: %s forfeits: %v", pair.Number, i+1, name, g.Forfeit.Cause))
			}
		}
	}
}
