package report

import (
	"cmp"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Summary adds up games by player, and keeps nothing else of them. The zero value is empty.
type Summary struct {
	players     []PlayerSummary
	index       map[string]int
	interrupted bool
}

// PlayerSummary is how one player did in all their games.
type PlayerSummary struct {
	// Name is "X" or "O" for a player that a game does not name.
	Name string
	// Games includes those that have no result.
	Games, Wins, Draws, Losses int
	// WinsThrown counts the moves that are proved to give up a forced win.
	WinsThrown int
	// Phases is indexed by annotate.Phase.
	Phases [3]annotate.Tally
}

// Score returns a point for each win and half a point for each draw.
func (p *PlayerSummary) Score() float64 { return float64(p.Wins) + float64(p.Draws)/2 }

// Total adds up the phases.
func (p *PlayerSummary) Total() annotate.Tally {
	return p.Phases[annotate.Opening].Plus(p.Phases[annotate.Middlegame]).Plus(p.Phases[annotate.Endgame])
}

// Players returns the players in the order in which they first played.
func (s *Summary) Players() []PlayerSummary { return s.players }

// Add counts a game, unless it is broken or only a position.
func (s *Summary) Add(g *Game) {
	if g.Err != nil || len(g.Plies) == 0 && g.result() == notation.ResultOf(game.Ongoing) {
		return
	}
	s.interrupted = s.interrupted || g.Review.Interrupted
	positions := annotate.Positions(g.Start, g.Moves())
	for _, side := range sides {
		player := s.player(g.playerOrSide(side))
		player.Games++
		switch g.result() {
		case notation.ResultOf(game.WonBy(side)):
			player.Wins++
		case notation.ResultOf(game.WonBy(side.Other())):
			player.Losses++
		case notation.ResultOf(game.Drawn):
			player.Draws++
		}
		for i := range g.Review.Plies {
			if ply := &g.Review.Plies[i]; ply.Side == side {
				player.Phases[annotate.PhaseOf(positions[i])].Add(ply)
				if ply.Worsens && ply.Before.Result() == solver.Win {
					player.WinsThrown++
				}
			}
		}
	}
}

func (s *Summary) player(name string) *PlayerSummary {
	i, known := s.index[name]
	if !known {
		if s.index == nil {
			s.index = map[string]int{}
		}
		// The name may be a part of the text of its game, which must not be held.
		i, name = len(s.players), strings.Clone(name)
		s.index[name], s.players = i, append(s.players, PlayerSummary{Name: name})
	}
	return &s.players[i]
}

func (g *Game) playerOrSide(side game.Side) string {
	return cmp.Or(g.player(side), render.SideName(side))
}

// result is the board's if the game was played out, and otherwise the record's,
// as after a resignation or a forfeit.
func (g *Game) result() string {
	end := g.Position()
	if end.Status() != game.Ongoing {
		return notation.ResultOf(end.Status())
	}
	return cmp.Or(g.Result, g.Tag("Result"), notation.ResultOf(game.Ongoing))
}
