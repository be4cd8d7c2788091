package notation

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// codingame is the row and column that CodinGame's bots print: 3 5.
var codingame = format{
	name:   CodinGame,
	rules:  codingameRules,
	moves:  &moveSyntax{scan: scanCodinGame, write: writeCodinGame, commas: true},
	unwrap: unwrapCodinGame,
	block:  readTurns,
}

var (
	noMoveYet  = regexp.MustCompile(`^[\s\[(]*-1[\s,]+-1\b\)?`)
	botOutput  = regexp.MustCompile(`^\s*([0-8]\s+[0-8])\s+(\S+)`)
	notMessage = regexp.MustCompile(`^(?:\d\d?(?:\.*$|[,;)\]!?#]|\.\d$)|1-0|0-1|1/2|[,;()\[\]!?*#$])`)
)

func scanCodinGame(tokens []token, _ *game.Position) (game.Move, int, error) {
	if row, col, used := scanPair(tokens, from0); used > 0 {
		return moveAt(row, col), used, nil
	}
	return game.NoMove, 0, errNotMove
}

func writeCodinGame(_ *game.Position, m game.Move) string {
	row, col := rowCol(m)
	return fmt.Sprintf("%d %d", row, col)
}

// unwrapCodinGame drops the "-1 -1" that opens a game, or the message after a bot's move.
func unwrapCodinGame(text string) (string, bool) {
	if opening := noMoveYet.FindString(text); opening != "" {
		return text[len(opening):], true
	}
	if match := botOutput.FindStringSubmatch(text); match != nil && !notMessage.MatchString(match[2]) {
		return match[1], true
	}
	return "", false
}

// readTurns reads what a bot reads and writes. Each turn has the opponent's move,
// a count, that many legal moves, and the bot's own move.
func readTurns(s *source, emit func(record)) bool {
	length := turnLength(s)
	if length == 0 {
		return false
	}
	first, _ := s.peek(0)
	r := record{line: first.number, named: CodinGame}
	for length > 0 && len(r.tokens) <= 2*game.MaxPlies {
		r.takeMove(s)
		s.skip(length - 1)
		s.skipBlank()
		answer, _ := s.peek(0)
		if turnLength(s) > 0 {
			r.err = errors.New("this is a bot's input, which lacks its own moves: add its output after each turn")
		} else if startsWithPair(answer) {
			r.takeMove(s)
			s.skipBlank()
		}
		length = turnLength(s)
	}
	if last, _ := s.peek(0); startsWithPair(last) {
		r.takeMove(s)
	}
	emit(r)
	return true
}

// turnLength returns the number of lines of the turn's input that comes next, or 0.
func turnLength(s *source) int {
	if opponent, _ := s.peek(0); len(opponent.fields) != 2 || !startsWithPair(opponent) {
		return 0
	}
	second, _ := s.peek(1)
	count, err := strconv.Atoi(strings.Join(second.fields, " "))
	if err != nil || count < 1 || count > game.MaxPlies {
		return 0
	}
	for i := range count {
		if legal, _ := s.peek(2 + i); len(legal.fields) != 2 || !startsWithPair(legal) {
			return 0
		}
	}
	return 2 + count
}

func startsWithPair(l line) bool {
	return len(l.fields) >= 2 &&
		((indexIn(from0, l.fields[0]) >= 0 && indexIn(from0, l.fields[1]) >= 0) || (l.fields[0] == "-1" && l.fields[1] == "-1"))
}

// takeMove adds the pair that the next line starts with.
func (r *record) takeMove(s *source) {
	if l, _ := s.peek(0); l.fields[0] != "-1" {
		r.tokens = append(r.tokens, newWord(l.fields[0], l.number), newWord(l.fields[1], l.number))
	}
	s.skip(1)
}
