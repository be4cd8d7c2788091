package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// riddles is the bot protocol of Riddles.io and TheAIGames: place_move 5 3, and
// positions of a field and a macroboard.
var riddles = format{
	name:     "riddles",
	rules:    standardRules,
	moves:    &moveSyntax{scan: scanRiddles, write: writeRiddlesMove, commas: true},
	position: &positionSyntax{parse: parseRiddles, write: writeRiddles},
	block:    readRiddles,
}

const placeMove = "place_move"

func scanRiddles(tokens []token, _ *game.Position) (game.Move, int, error) {
	if wordAt(tokens, 0) == placeMove {
		if col, row, used := scanPair(tokens[1:], from0); used > 0 {
			return moveAt(row, col), 1 + used, nil
		}
	}
	return game.NoMove, 0, errNotMove
}

func writeRiddlesMove(_ *game.Position, m game.Move) string {
	row, col := rowCol(m)
	return fmt.Sprintf("%s %d %d", placeMove, col, row)
}

func isRiddlesCommand(l line) bool {
	if len(l.fields) < 3 {
		return false
	}
	verb, subject := l.fields[0], l.fields[1]
	return (strings.EqualFold(verb, "settings") && (strings.Contains(subject, "_") || strings.EqualFold(subject, "timebank"))) ||
		(strings.EqualFold(verb, "update") && strings.EqualFold(subject, "game")) ||
		(strings.EqualFold(verb, "action") && strings.EqualFold(subject, "move"))
}

// readRiddles reads a bot's input, which has one position for each turn.
func readRiddles(s *source, emit func(record)) bool {
	first, _ := s.peek(0)
	if !isRiddlesCommand(first) {
		return false
	}
	var botID, turn []string
	start, turns := first.number, 0
	finish := func() {
		l, err := parseRiddles(append(turn, botID...))
		emit(record{line: start, layout: &l, named: "riddles", err: err})
		turn = nil
		turns++
	}
	for ; s.more(); s.skip(1) {
		l, _ := s.peek(0)
		words := strings.Fields(strings.ToLower(strings.Join(l.fields, " ")))
		if !isRiddlesCommand(l) && !l.blank() && (l.err != nil || (words[0] != "exit" && words[0] != placeMove)) {
			break
		}
		if id, ok := valueAfter(words, "your_botid"); ok {
			botID = []string{"your_botid", id}
		}
		for _, key := range []string{"field", "macroboard"} {
			if value, ok := valueAfter(words, key); ok {
				if slices.Contains(turn, key) {
					finish()
				}
				if turn == nil && turns > 0 {
					start = l.number
				}
				if turn = append(turn, key, value); len(turn) == 4 {
					finish()
				}
			}
		}
	}
	if turn != nil || turns == 0 {
		finish()
	}
	return true
}

func valueAfter(words []string, key string) (string, bool) {
	if i := slices.Index(words, key); i >= 0 && i+1 < len(words) {
		return words[i+1], true
	}
	return "", false
}

// riddlesValues returns the list that follows a key.
func riddlesValues(words []string, key string, count int) ([]string, error) {
	list, ok := valueAfter(words, key)
	if !ok {
		return nil, errors.New("the position lacks its line \"update game " + key + "\"")
	}
	values := strings.Split(list, ",")
	if len(values) != count {
		return nil, fmt.Errorf("the %s has %d values, not %d", key, len(values), count)
	}
	return values, nil
}

func parseRiddles(words []string) (layout, error) {
	var l layout
	field, err := riddlesValues(words, "field", 81)
	if err != nil {
		return l, err
	}
	macroboard, err := riddlesValues(words, "macroboard", 9)
	if err != nil {
		return l, err
	}
	botID, _ := valueAfter(words, "your_botid")
	alphabet := riddlesAlphabet(field, botID)
	for i, value := range field {
		if len(value) != 1 || !l.setCell(byRow(i), rune(value[0]), alphabet) {
			return l, fmt.Errorf("value %d of the field is %s, not one of %q", i+1, quote(value), strings.Split(alphabet, ""))
		}
	}
	l.setSideByCounts()
	var playable game.Mask
	for board, value := range macroboard {
		if side := indexIn(alphabet[1:], value); side >= 0 {
			l.Won[side] |= 1 << board
		} else if value == "-1" {
			playable |= 1 << board
		} else if indexIn(alphabet[:1]+"#", value) < 0 {
			return l, fmt.Errorf("value %d of the macroboard is %s, which is no board's state", board+1, quote(value))
		}
	}
	if l.Forced = game.Free; playable.Count() == 1 {
		l.Forced = playable.First()
	}
	return l, nil
}

// riddlesAlphabet returns the values for empty, x and o. Either player may have
// started: x has more marks, or else is the bot whose turn it is.
func riddlesAlphabet(field []string, botID string) string {
	values := strings.Join(field, "")
	empty, x, o := "0", "1", "2"
	// A full field has no dot, but only TheAIGames has a player 2, and only Riddles.io a 0 without one.
	if strings.Contains(values, ".") || (!strings.Contains(values, "2") && strings.Count(values, "1") > 1) {
		empty, x, o = ".", "0", "1"
	}
	if lead := strings.Count(values, x) - strings.Count(values, o); lead < 0 || (lead == 0 && botID == o) {
		x, o = o, x
	}
	return empty + x + o
}

func writeRiddles(p *game.Position) string {
	macroboard := groupsOf(1, string(boardStates(p, ".01#")))
	for board := range macroboard {
		if p.Playable().Has(board) {
			macroboard[board] = "-1"
		}
	}
	return "update game field " + strings.Join(groupsOf(1, cells(p, byRow, ".01")), ",") +
		"\nupdate game macroboard " + strings.Join(macroboard, ",")
}
