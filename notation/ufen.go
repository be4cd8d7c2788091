package notation

import (
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// ufen is the FEN of markstanl/uttt-bots, whose moves are grid in upper case.
var ufen = format{
	name:  "ufen",
	rules: standardRules,
	moves: &moveSyntax{
		scan:  grid.moves.scan,
		write: func(p *game.Position, m game.Move) string { return strings.ToUpper(grid.moves.write(p, m)) },
	},
	byNameOnly:    true,
	position:      &positionSyntax{fits: fitsUFEN, parse: parseUFEN, write: writeUFEN},
	positionsOnly: true,
}

func fitsUFEN(fields []string) bool {
	return fitsFEN(fields) && len(fields) < 4 && hasUpperSide(fields) && fields[len(fields)-1] != "-"
}

func parseUFEN(fields []string) (layout, error) {
	l, err := parseFEN(fields, byRow, "row", "the forced board")
	if err == nil {
		err = l.setForced(fields[2], keypad, "0")
	}
	return l, err
}

func writeUFEN(p *game.Position) string {
	return strings.ToUpper(writeFEN(p, byRow)) + " " + forcedText(p, keypad, "0")
}
