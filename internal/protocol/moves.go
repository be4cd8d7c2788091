package protocol

import (
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// parseMove reads exactly one move that is legal in p.
func parseMove(p game.Position, text string, n notation.Notation) (game.Move, error) {
	moves, _, err := notation.ParseMoves(p, text, n)
	if err != nil {
		// The count of plies is of this text, and would pass for the game's.
		return game.NoMove, fmt.Errorf("%.40q: %s", text, strings.TrimPrefix(err.Error(), "ply 1: "))
	}
	if len(moves) != 1 {
		return game.NoMove, fmt.Errorf("%.40q is not one move", text)
	}
	return moves[0], nil
}

// parseRowColumn reads a line of CodinGame's protocol: a move, and perhaps a message.
func parseRowColumn(p game.Position, line string) (game.Move, error) {
	words := strings.Fields(line)
	return parseMove(p, strings.Join(words[:min(len(words), 2)], " "), notation.CodinGame)
}

// firstWord splits a line into its first word and the words after it.
func firstWord(line string) (string, []string) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return "", nil
	}
	return words[0], words[1:]
}
