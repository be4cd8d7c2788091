package notation

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// motors is the notation of toanth/motors: a FEN by row that ends in the last
// move, grid moves, UGI's position command, and the strings of its perft tests.
var motors = format{
	name:       Motors,
	rules:      standardRules,
	moves:      grid.moves,
	byNameOnly: true,
	wrap:       wrapUGI,
	position:   &positionSyntax{fits: fitsMotors, parse: parseMotors, write: writeMotors},
}

const noLastMove = "0000"

var perftString = regexp.MustCompile(`^\s*"([ \txoXO]{60,100})"|^([ xoXO]{81})(?:$|\t)`)

func fitsMotors(fields []string) bool { return len(fields) >= 4 && fitsFEN(fields) }

func parseMotors(fields []string) (layout, error) {
	l, err := parseFEN(fields, byRow, "row", "the move number", "the last move")
	if err != nil {
		return l, err
	}
	if _, err := strconv.ParseUint(fields[2], 10, 16); err != nil {
		return l, fmt.Errorf("the move number is %s, not a number", quote(fields[2]))
	}
	l.Forced, l.sentByLastMove = game.Free, true
	if fields[3] == noLastMove {
		return l, nil
	}
	last, ok := parseGrid(strings.ToLower(fields[3]), fromBottom)
	if !ok {
		return l, fmt.Errorf("the last move is %s, not a1 to i9 or %s", quote(fields[3]), noLastMove)
	}
	if marks := l.Marks[last.Board()]; !(marks[game.X] | marks[game.O]).Has(last.Cell()) {
		return l, fmt.Errorf("the last move is %s, but that cell is empty", fields[3])
	}
	l.Forced = last.Cell()
	return l, nil
}

func writeMotors(p *game.Position) string {
	return fmt.Sprintf("%s %d %s", writeFEN(p, byRow), p.Ply()/2+1, plausibleLastMove(p))
}

// plausibleLastMove names a mark of the last mover that leads to the forced board or the free move.
func plausibleLastMove(p *game.Position) string {
	targets := p.Shut()
	if p.Forced() != game.Free {
		targets = p.Playable()
	}
	for board := range 9 {
		if marks := p.Marks(p.ToMove().Other(), board) & targets; marks != 0 {
			return writeGrid(game.NewMove(board, marks.First()), fromBottom)
		}
	}
	return noLastMove
}

func wrapUGI(start *game.Position, moves string) (string, bool) {
	if isEmptyBoard(start) {
		return "position startpos moves " + moves, true
	}
	fen := writeMotors(start)
	return "position fen " + fen + " moves " + moves, readsBack(parseMotors, fen, start)
}

// cutUGI returns the position of a UGI command, and the moves after it.
func cutUGI(fields []string) (rest []string, ok bool) {
	if len(fields) > 1 && strings.EqualFold(fields[0], "position") {
		fields = fields[1:]
	}
	if len(fields) > 1 && strings.EqualFold(fields[0], "fen") && strings.Contains(fields[1], "/") {
		return fields[1:], true
	}
	return fields, strings.EqualFold(fields[0], "startpos")
}

// cutPerftString finds the 81 characters of a perft test, whose spaces are cells.
// The counts that follow them are dropped.
func cutPerftString(line string) (marks string, ok bool) {
	if len(line) < 60 || indexIn(" \txoXO\"", line[:1]) < 0 || strings.Contains(line, "/") {
		return "", false
	}
	match := perftString.FindStringSubmatch(line)
	if match == nil {
		return "", false
	}
	return strings.ReplaceAll(match[1]+match[2], "\t", " "), true
}

func parsePerftString(marks string) (layout, error) {
	l := layout{sentByLastMove: true}
	if len(marks) != 81 {
		return l, fmt.Errorf("a motors perft position has 81 characters, and this has %d", len(marks))
	}
	if strings.Count(marks, "X")+strings.Count(marks, "O") > 1 {
		return l, errors.New("only the last move of a motors perft position is in upper case")
	}
	for i, char := range marks {
		l.setCell(game.NewMove(flip(i/9), flip(i%9)), char, " xo")
	}
	last := strings.IndexFunc(marks, unicode.IsUpper)
	if last < 0 {
		l.Forced = game.Free
		l.setSideByCounts()
		return l, nil
	}
	l.Forced, l.ToMove = flip(last%9), game.Side(strings.IndexByte("OX", marks[last]))
	return l, nil
}
