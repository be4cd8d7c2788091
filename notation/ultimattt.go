package notation

import (
	"errors"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// ultimattt is the notation of nelhage/ultimattt: moves such as ec, and
// positions of side;board states;cells.
var ultimattt = format{
	name:     "ultimattt",
	rules:    standardRules,
	moves:    boardCellMoves(fromA, "", fromA),
	position: &positionSyntax{fits: fitsUltimattt, parse: parseUltimattt, write: writeUltimattt},
}

func fitsUltimattt(fields []string) bool {
	last := strings.LastIndexByte(fields[0], ';')
	return last >= 0 && looksLikeBoards(fields[0][last+1:])
}

func parseUltimattt(fields []string) (layout, error) {
	var l layout
	if err := wantFields(fields, "the position"); err != nil {
		return l, err
	}
	parts := strings.Split(strings.ToLower(fields[0]), ";")
	if len(parts) != 3 {
		return l, errors.New("an ultimattt position has three parts joined by semicolons: side, board states and cells")
	}
	states := parts[1]
	if len(states) != 9 || strings.Trim(states, "xo#.@") != "" || strings.Count(states, "@") > 1 {
		return l, fmt.Errorf("the board states %s are not nine of X, O, #, a dot and at most one @", quote(states))
	}
	l.setOwners(states, "xo")
	l.Forced = strings.IndexByte(states, '@')
	if err := l.setSide(parts[0]); err != nil {
		return l, err
	}
	err := l.setBoards(strings.Split(parts[2], "/"))
	return l, err
}

func writeUltimattt(p *game.Position) string {
	states := boardStates(p, ".XO#")
	if p.Forced() != game.Free {
		states[p.Forced()] = '@'
	}
	return fmt.Sprintf("%c;%s;%s", "XO"[p.ToMove()], states, strings.Join(groupsOf(9, cells(p, byBoard, ".XO")), "/"))
}
