package protocol

import (
	"context"
	"errors"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// ugiSearch is a search that runs beside the reading of commands.
type ugiSearch struct {
	stop context.CancelFunc
	// done is closed once "bestmove" is written.
	done chan struct{}
	// unlimited is set if the search, once it no longer ponders, has no limit.
	unlimited bool
	// stopPondering is nil unless the search waits for "ponderhit".
	stopPondering context.CancelFunc
}

// endless reports whether the search waits for a command to end it.
func (s *ugiSearch) endless() bool { return s.unlimited || s.stopPondering != nil }

// startSearch makes sure of exactly one "bestmove", even if it cannot search.
func (s *ugiSession) startSearch(ctx context.Context, args []string) {
	request, err := parseGo(args)
	t := ugiTask{session: s, position: s.position, lines: s.multiPV, mate: request.mate}
	switch {
	case s.positionRefused:
		err = errNoPosition
	case s.position.Status() != game.Ongoing:
		err = errors.New("the game is over")
	case err == nil:
		t.among, err = s.searchMoves(request.searchMoves)
	}
	if err != nil {
		s.sayError(err)
		s.say("bestmove 0000")
		return
	}
	s.getReady()
	limits := s.lessOverhead(request.limitsFor(t.position, s.Limits))
	ctx, stop := context.WithCancel(ctx)
	pondering, stopPondering := context.WithCancel(ctx)
	search := &ugiSearch{stop: stop, done: make(chan struct{}), unlimited: request.infinite || limits == solver.Limits{}}
	if s.search = search; request.ponder {
		search.stopPondering = stopPondering
	}
	go func() {
		defer close(search.done)
		defer stopPondering()
		var line []game.Move
		if request.ponder {
			line = t.think(pondering, solver.Limits{Nodes: limits.Nodes, Depth: limits.Depth})
			<-pondering.Done()
		}
		// After "ponderhit" the clock starts, and the search finds its work so far in the table.
		if !request.ponder || ctx.Err() == nil {
			line = t.think(ctx, limits)
		}
		if request.infinite {
			<-ctx.Done() // The protocol wants no move before "stop", even if all is proved.
		}
		t.sayBestMove(line, s.ponder || request.ponder)
	}()
}

// searchMoves reports the words that are not legal moves, and fails if none is.
func (s *ugiSession) searchMoves(words []string) (moves []game.Move, err error) {
	for _, word := range words {
		if move, err := parseMove(s.position, word, notation.Grid); err != nil {
			s.sayError(errors.New("searchmoves: " + err.Error()))
		} else {
			moves = append(moves, move)
		}
	}
	if len(moves) == 0 && len(words) > 0 {
		err = errors.New("none of the searchmoves is legal")
	}
	return moves, err
}

// ponderHit does nothing if there is no pondering: "stop" may have crossed it.
func (s *ugiSession) ponderHit() {
	if s.search != nil && s.search.stopPondering != nil {
		s.search.stopPondering()
		s.search.stopPondering = nil
	}
}

// endSearch stops the search, if there is one, and waits for its move.
func (s *ugiSession) endSearch() {
	if s.search != nil {
		s.search.stop()
		<-s.search.done
		s.search = nil
	}
}
