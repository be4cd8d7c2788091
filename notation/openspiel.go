package notation

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// openspiel lists OpenSpiel's actions: the cell, after the board if the move is free.
var openspiel = format{
	name:   "openspiel",
	rules:  standardRules,
	moves:  &moveSyntax{scan: scanOpenSpiel, write: writeOpenSpiel, commas: true},
	unwrap: unwrapOpenSpiel,
	wrap: func(start *game.Position, moves string) (string, bool) {
		return "[" + strings.Join(strings.Fields(strings.ReplaceAll(moves, ",", "")), ", ") + "]", isEmptyBoard(start)
	},
	block: readPlaythrough,
}

var (
	openspielLabel = regexp.MustCompile(`(?i)^\s*(?:history(?:string)?\(\)\s*=|action:|\[\s*\]\s*$)|choose\s+local\s+board\s+[0-8]`)
	openspielName  = regexp.MustCompile(`(?i)local\s+board\s+([0-8]):\s*[xo]\(([0-2]),\s*([0-2])\)`)
	// openspielNamed is what the name of an action is unwrapped to, since it gives the board too.
	openspielNamed = boardCellMoves(from0, "@", from0)
)

func scanOpenSpiel(tokens []token, p *game.Position) (game.Move, int, error) {
	action := indexIn(from0, wordAt(tokens, 0))
	switch {
	case action < 0:
		return openspielNamed.scan(tokens, p)
	case p.Forced() != game.Free:
		return game.NewMove(p.Forced(), action), 1, nil
	case p.Status() != game.Ongoing:
		return game.NewMove(action, action), 1, nil // Any move serves to be refused.
	case countWords(tokens) == 1 && p.Playable().Has(action):
		return game.NoMove, 1, nil
	}
	if board, cell, used := scanPair(tokens, from0); used > 0 {
		return game.NewMove(board, cell), used, nil
	}
	return game.NoMove, 0, errNotMove
}

func writeOpenSpiel(p *game.Position, m game.Move) string {
	if p.Forced() == game.Free {
		return fmt.Sprintf("%d %d", m.Board(), m.Cell())
	}
	return fmt.Sprint(m.Cell())
}

func unwrapOpenSpiel(text string) (string, bool) {
	if !strings.ContainsAny(text, "[=:lL") {
		return "", false
	}
	moves := openspielName.ReplaceAllStringFunc(openspielLabel.ReplaceAllString(text, " "), func(name string) string {
		match := openspielName.FindStringSubmatch(name)
		return fmt.Sprintf(" %s@%d ", match[1], 3*indexIn(from0, match[2])+indexIn(from0, match[3]))
	})
	return moves, moves != text
}

func startsPlaythrough(l line) bool {
	return len(l.fields) == 2 && strings.EqualFold(l.fields[0], "game:") &&
		strings.HasPrefix(strings.ToLower(l.fields[1]), "ultimate_tic_tac_toe")
}

func readPlaythrough(s *source, emit func(record)) bool {
	first, _ := s.peek(0)
	if !startsPlaythrough(first) {
		return false
	}
	r := record{line: first.number, named: "openspiel"}
	for s.skip(1); s.more(); s.skip(1) {
		l, _ := s.peek(0)
		if startsPlaythrough(l) || l.err != nil {
			break
		}
		if len(l.fields) > 0 && strings.EqualFold(l.fields[0], "action:") && len(r.tokens) <= 2*game.MaxPlies {
			r.tokens = append(r.tokens, newWord(strings.Join(l.fields[1:], " "), l.number))
		}
	}
	emit(r)
	return true
}
