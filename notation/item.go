package notation

import (
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Options say how to read. The zero value detects the notation, and has
// game.Original for its default rules.
type Options struct {
	// Notation is the user's choice, or Auto.
	Notation Notation
	// Rules, if not nil, is the user's choice, and overrides what the input says.
	Rules *game.Rules
	// DefaultRules apply where neither the input nor its notation names any.
	DefaultRules game.Rules
}

// Item is one position or game of the input. A position is a game with no
// moves; either way, Position returns the position that the item stands for.
type Item struct {
	Game
	// Notation is the notation that the item was written in.
	Notation Notation
	// Line is the line of the input on which the item starts, counted from 1.
	Line int
	// Notes say which notation and rules were assumed. The items of a file
	// tend to repeat them, so each is worth showing only once.
	Notes []string
	// Warnings say what is odd about this item, such as impossible mark counts,
	// a change of rules, or a recorded result that the board contradicts.
	Warnings []string
	// Err is set for a broken item, of which only Line and Tags are of use. Its
	// text names the ply and the cause, and the line if that is not Line.
	Err error
}

// Game is a game record. Its rules are those of Start.
type Game struct {
	// Tags are in the order written. When the game is written, its Rules and
	// Position tags are made from Start.
	Tags  []Tag
	Start game.Position
	// Variation is the main line.
	Variation
	// Result is the recorded result: "1-0", "0-1", "1/2-1/2", "*", or "" for none.
	Result string
}

// Tag is a named fact about a game, written as [Name "value"].
type Tag struct{ Name, Value string }

// Variation is a run of legal moves.
type Variation struct {
	// Comments stand before the first move.
	Comments []string
	Plies    []Ply
}

// Ply is a move with its annotations.
type Ply struct {
	Move game.Move
	// Mark is "?!", "?", "??", "!", "!!", "!?" or "".
	Mark     string
	Comments []string
	// Variations are played instead of Move.
	Variations []Variation
}

// NewVariation returns the moves without annotations.
func NewVariation(moves []game.Move) Variation {
	plies := make([]Ply, len(moves))
	for i, m := range moves {
		plies[i].Move = m
	}
	return Variation{Plies: plies}
}

// Moves returns the moves without their annotations.
func (v Variation) Moves() []game.Move {
	moves := make([]game.Move, len(v.Plies))
	for i, ply := range v.Plies {
		moves[i] = ply.Move
	}
	return moves
}

// Position returns the position at the end of the main line.
func (g *Game) Position() game.Position {
	p := g.Start
	for _, ply := range g.Plies {
		p.Play(ply.Move)
	}
	return p
}

// Tag returns the value of the first tag with that name in any letter case, or "".
func (g *Game) Tag(name string) string { return tagValue(g.Tags, name) }

func tagValue(tags []Tag, name string) string {
	for _, tag := range tags {
		if strings.EqualFold(tag.Name, name) {
			return strings.TrimSpace(tag.Value)
		}
	}
	return ""
}

// ResultOf returns the result that records a status: "*" for an unfinished game.
func ResultOf(status game.Status) string {
	return [...]string{game.Ongoing: "*", game.XWon: "1-0", game.OWon: "0-1", game.Drawn: "1/2-1/2"}[status]
}
