package report

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
)

// pageOverview is what a page of many games opens on.
type pageOverview struct {
	Title   string       `json:"title"`
	Players []pagePlayer `json:"players"`
	Games   []pageEntry  `json:"games"`
}

type pageEntry struct {
	Title   string        `json:"title"`
	Place   string        `json:"place"`
	Error   string        `json:"error,omitempty"`
	Ending  string        `json:"ending"`
	Plies   int           `json:"plies"`
	Players []view.Player `json:"players"`
}

type pagePlayer struct {
	Name       string `json:"name"`
	Games      int    `json:"games"`
	Wins       int    `json:"wins"`
	Draws      int    `json:"draws"`
	Losses     int    `json:"losses"`
	WinsThrown int    `json:"winsThrown"`
	// Phases ends with the whole game.
	Phases []pagePhase `json:"phases"`
}

type pagePhase struct {
	Name     string `json:"name"`
	Moves    int    `json:"moves"`
	Accuracy string `json:"accuracy"`
	Counts   []int  `json:"counts"`
}

func newPageEntry(g *Game, number int) pageEntry {
	entry := pageEntry{Title: g.pageTitle(number), Place: g.place(), Players: []view.Player{}}
	if g.Err != nil {
		entry.Error, entry.Ending = g.Err.Error(), "cannot be read"
		return entry
	}
	s := newStory(g)
	entry.Ending, entry.Plies, entry.Players = s.ending(), len(g.Plies), s.pagePlayers()
	return entry
}

func pagePlayers(summary *Summary) []pagePlayer {
	players := []pagePlayer{}
	for _, p := range summary.Players() {
		player := pagePlayer{Name: p.Name, Games: p.Games, Wins: p.Wins, Draws: p.Draws, Losses: p.Losses, WinsThrown: p.WinsThrown}
		for i, phase := range annotate.Phases() {
			player.Phases = append(player.Phases, newPagePhase(phase.String(), p.Phases[i]))
		}
		player.Phases = append(player.Phases, newPagePhase("all", p.Total()))
		players = append(players, player)
	}
	return players
}

func newPagePhase(name string, tally annotate.Tally) pagePhase {
	phase := pagePhase{Name: name, Moves: tally.Moves, Accuracy: "-", Counts: []int{tally.Inaccuracies, tally.Mistakes, tally.Blunders}}
	if accuracy, ok := tally.Accuracy(); ok {
		phase.Accuracy = fmt.Sprintf("%.1f%%", accuracy)
	}
	return phase
}
