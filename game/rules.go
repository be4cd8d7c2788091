// Package game holds the rules of Ultimate Tic-Tac-Toe in five variants:
// positions, moves, symmetries and hash keys.
//
// Boards and cells are numbered 0 to 8 in reading order.
package game

import (
	"fmt"
	"strings"
)

// Rules names a rule set. The numbers are part of stored formats.
type Rules uint8

const (
	// Original is Ben Orlin's game of 2013: a won board with room must still be played in.
	Original Rules = iota
	// OriginalBoth is Original with a tied board counting for both sides.
	OriginalBoth
	// Standard shuts a board once it is won.
	Standard
	// StandardBoth is Standard with a tied board counting for both sides.
	StandardBoth
	// CodinGame is Standard with most boards winning when nobody has a big line.
	CodinGame
)

var ruleNames = [...]string{"original", "original-both", "standard", "standard-both", "codingame"}

// AllRules returns the five rule sets.
func AllRules() []Rules {
	return []Rules{Original, OriginalBoth, Standard, StandardBoth, CodinGame}
}

// ParseRules returns the rule set with the given name, in any letter case.
func ParseRules(name string) (Rules, error) {
	for r, known := range ruleNames {
		if strings.EqualFold(name, known) {
			return Rules(r), nil
		}
	}
	return 0, fmt.Errorf("unknown rules %q: use one of %s", name, strings.Join(ruleNames[:], ", "))
}

func (r Rules) String() string {
	if r > CodinGame {
		return fmt.Sprintf("rules(%d)", uint8(r))
	}
	return ruleNames[r]
}

// ShutsWonBoards reports whether a won board is closed to further moves.
func (r Rules) ShutsWonBoards() bool { return r >= Standard }

// TiesCountForBoth reports whether a tied board is part of both sides' big lines.
func (r Rules) TiesCountForBoth() bool { return r == OriginalBoth || r == StandardBoth }

// Side is a player.
type Side uint8

// X moves first.
const (
	X Side = iota
	O
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// String returns "x" or "o".
func (s Side) String() string { return [2]string{"x", "o"}[s&1] }

// Status says whether a game is over, and how it ended.
type Status uint8

// A game is over only when a big line is made or no move is left.
const (
	Ongoing Status = iota
	XWon
	OWon
	Drawn
)

// WonBy returns the status of a game that the side has won.
func WonBy(s Side) Status { return XWon + Status(s) }

// String returns "ongoing", "x", "o" or "draw".
func (s Status) String() string { return [4]string{"ongoing", "x", "o", "draw"}[s&3] }
