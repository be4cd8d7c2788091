package notation

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// socialgorithm gives the column and row of the board, then of the cell: 1,1;2,0.
var socialgorithm = format{
	name:   "socialgorithm",
	rules:  standardRules,
	moves:  &moveSyntax{scan: scanSocialgorithm, write: writeSocialgorithm},
	unwrap: claimSocialgorithm,
}

var (
	socialgorithmMove = regexp.MustCompile(`\b[0-2], ?[0-2]; ?[0-2], ?[0-2]\b`)
	// Pairs with larger numbers are rows and columns that happen to be joined the same way.
	largerPair = regexp.MustCompile(`\b[3-8],\d;\d|\b\d,[3-8];\d|\d;[3-8],\d|\d;\d,[3-8]\b`)
)

func claimSocialgorithm(text string) (string, bool) {
	return text, strings.Contains(text, ";") && socialgorithmMove.MatchString(text) && !largerPair.MatchString(text)
}

func scanSocialgorithm(tokens []token, _ *game.Position) (game.Move, int, error) {
	if boardCol, boardRow, first := scanPair(tokens, "012"); first > 0 {
		if col, row, second := scanPair(tokens[first:], "012"); second > 0 && tokens[first].before == ';' {
			return game.NewMove(3*boardRow+boardCol, 3*row+col), first + second, nil
		}
	}
	return game.NoMove, 0, errNotMove
}

func writeSocialgorithm(_ *game.Position, m game.Move) string {
	return fmt.Sprintf("%d,%d;%d,%d", m.Board()%3, m.Board()/3, m.Cell()%3, m.Cell()/3)
}
