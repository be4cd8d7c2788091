package protocol

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// ugiSearch is a search that runs beside the reading of commands.
type ugiSearch struct {
	stop context.CancelFunc
	// done is closed once "bestmove" is written.
	done chan struct{}
	// endless is set if the search has no limit.
	endless bool
}

// startSearch makes sure of exactly one "bestmove", even if it cannot search.
func (s *ugiSession) startSearch(ctx context.Context, args []string) {
	request, err := parseGo(args)
	if s.positionRefused {
		err = errNoPosition
	} else if s.position.Status() != game.Ongoing {
		err = errors.New("the game is over")
	}
	if err != nil {
		s.sayError(err)
		s.say("bestmove 0000")
		return
	}
	p, searcher := s.position, s.searcher
	limits := s.lessOverhead(request.limitsFor(p, s.Limits))
	ctx, stop := context.WithCancel(ctx)
	search := &ugiSearch{stop: stop, done: make(chan struct{}), endless: limits == solver.Limits{}}
	s.search = search
	go func() {
		defer close(search.done)
		analysis := searcher.BestMove(ctx, p, solver.Request{Limits: limits, Progress: s.sayInfo})
		s.sayInfo(analysis)
		if request.infinite {
			<-ctx.Done() // The protocol wants no move before "stop", even if all is proved.
		}
		s.say("bestmove %s", notation.Grid.FormatMove(p, chosenMove(analysis, p.Moves())))
	}()
}

// endSearch stops the search, if there is one, and waits for its move.
func (s *ugiSession) endSearch() {
	if s.search != nil {
		s.search.stop()
		<-s.search.done
		s.search = nil
	}
}

func (s *ugiSession) sayInfo(a solver.Analysis) {
	if len(a.Line) == 0 {
		return
	}
	perSecond := float64(a.Nodes) / max(a.Time, time.Microsecond).Seconds()
	s.say("info depth %d score %s time %d nodes %d nps %.0f pv %s",
		a.Depth, formatScore(a.Value), a.Time.Milliseconds(), a.Nodes, perSecond, notation.Grid.FormatMoves(a.Position, a.Line))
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
