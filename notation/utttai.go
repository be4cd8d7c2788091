package notation

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// utttai is the notation of uttt.ai: states of 93 digits, games such as x38o25,
// and the links and dataset lines that hold them.
var utttai = format{
	name:     "utttai",
	rules:    standardRules,
	moves:    &moveSyntax{scan: scanUtttai, write: writeUtttaiMove},
	unwrap:   unwrapUtttai,
	wrap:     wrapUtttai,
	position: &positionSyntax{fits: fitsUtttai, parse: parseUtttai, write: writeUtttai},
}

var (
	utttaiGame  = regexp.MustCompile(`(?i)\S*[?&]actions=([^&#\s>)]*)\S*|\b((?:[xo]\d+){2,}\w*)`)
	utttaiMove  = regexp.MustCompile(`(?i)[xo]`)
	utttaiState = regexp.MustCompile(`(?i)(?:[?&]state=|^evaluatedState\{)([^&#>)]*)`)
)

func scanUtttai(tokens []token, p *game.Position) (game.Move, int, error) {
	word := wordAt(tokens, 0)
	number := strings.TrimLeft(word, "xo")
	side := word[:len(word)-len(number)]
	if len(number) == 2 {
		number = strings.TrimPrefix(number, "0")
	}
	m, ok := parseIndex(number)
	switch {
	case !ok || len(side) != 1:
		return game.NoMove, 0, errNotMove
	case side != p.ToMove().String():
		return m, 1, fmt.Errorf("it is %s's turn", strings.ToUpper(p.ToMove().String()))
	}
	return m, 1, nil
}

func writeUtttaiMove(p *game.Position, m game.Move) string {
	return p.ToMove().String() + writeIndex(m)
}

func unwrapUtttai(text string) (string, bool) {
	if !strings.ContainsAny(text, "xoXO=") || !utttaiGame.MatchString(text) {
		return "", false
	}
	return utttaiGame.ReplaceAllStringFunc(text, func(match string) string {
		return utttaiMove.ReplaceAllString(utttaiGame.ReplaceAllString(match, "$1$2"), " $0")
	}), true
}

func wrapUtttai(start *game.Position, moves string) (string, bool) {
	return "https://uttt.ai/init?actions=" + strings.ReplaceAll(moves, " ", ""), isEmptyBoard(start)
}

func fitsUtttai(fields []string) bool {
	state := fields[0]
	const slip = 2
	isState := max(len(state)-93, 93-len(state)) <= slip && mostly(state, "0123")
	return isState || (strings.ContainsAny(state, "={") && utttaiState.MatchString(state))
}

func parseUtttai(fields []string) (layout, error) {
	var l layout
	state := fields[0]
	if match := utttaiState.FindStringSubmatch(state); match != nil {
		state = match[1]
	} else if err := wantFields(fields, "the state"); err != nil {
		return l, err
	}
	if len(state) != 93 {
		return l, fmt.Errorf("a utttai state has 93 digits, and this has %d", len(state))
	}
	for i, char := range state {
		if allowed := utttaiDigits(i); !strings.ContainsRune(allowed, char) {
			return l, fmt.Errorf("digit %d of the state is %q, not %c to %c", i+1, char, allowed[0], allowed[len(allowed)-1])
		}
	}
	for i, char := range state[:81] {
		l.setCell(byBoard(i), char, "012")
	}
	l.setOwners(state[81:90], "12")
	l.ToMove, l.Forced = game.Side(state[90]-'1'), indexIn(from0, state[91:92])
	return l, nil
}

// utttaiDigits returns what may stand at an offset of a state.
func utttaiDigits(offset int) string {
	switch {
	case offset < 81:
		return "012"
	case offset == 90:
		return "12"
	case offset == 91:
		return "0123456789"
	}
	return "0123"
}

func writeUtttai(p *game.Position) string {
	return fmt.Sprintf("%s%s%d%s%d", cells(p, byBoard, "012"), boardStates(p, "0123"), p.ToMove()+1, forcedText(p, from0, "9"), p.Status())
}
