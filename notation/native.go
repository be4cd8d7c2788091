package notation

import (
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// native is UTN, the notation of uttt.org, with a fourth field for the rules.
var native = format{
	name:     Native,
	moves:    boardCellMoves(from1, "-", from1),
	position: &positionSyntax{fits: fitsNative, parse: parseNative, write: writeNative},
}

func fitsNative(fields []string) bool {
	return looksLikeBoards(fields[0]) && !fitsUltimattt(fields) && !fitsFEN(fields)
}

func parseNative(fields []string) (layout, error) {
	l := layout{dialectRules: standardRules}
	groups := strings.Split(fields[0], "/")
	for board, group := range groups[:min(9, len(groups))] {
		if owner, rest, found := strings.Cut(group, ":"); found {
			if side := indexIn("xo", strings.ToLower(owner)); side >= 0 {
				l.Won[side] |= 1 << board
				groups[board] = rest
			}
		}
	}
	if err := l.setBoards(groups); err != nil {
		return l, err
	}
	if len(fields) > 3 {
		rules, err := parseRules(fields[3])
		if err != nil {
			return l, err
		}
		l.Rules, l.statesRules = rules, true
		fields = append(fields[:3:3], fields[4:]...)
	}
	if err := wantFields(fields, "the boards", "the side to move", "the forced board"); err != nil {
		return l, err
	}
	if err := l.setSide(fields[1]); err != nil {
		return l, err
	}
	err := l.setForced(fields[2], from1, "-")
	return l, err
}

func writeNative(p *game.Position) string {
	groups := groupsOf(9, cells(p, byBoard, ".xo"))
	for board, group := range groups {
		if p.Marks(game.X, board).HasLine() && p.Marks(game.O, board).HasLine() {
			groups[board] = string(boardStates(p, ".xo.")[board]) + ":" + group
		}
	}
	return strings.Join(groups, "/") + " " + p.ToMove().String() + " " + forcedText(p, from1, "-") + " " + p.Rules().String()
}
