// Package verify checks certificates, whose format is in docs/certificates.md.
// It shares no code with the solver, and compares whole states, never hashes.
// Each step uses up a character of the file, so time is linear in its length.
package verify

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// Magic begins every certificate.
const Magic = "uttt-certificate"

// MaxLines bounds the memory that checking a certificate takes.
const MaxLines = 20_000_000

// Claim is what a certificate proves, for the side to move.
type Claim struct {
	Position string // in native notation
	Result   string // win, draw or loss
	Plies    int    // the most that a win or a loss takes
	Lines    int    // the length of the certificate
}

// checker's methods that return a number give the most plies left in the game.
type checker struct {
	Claim
	aim
	input  *bufio.Scanner
	proved map[state]uint8 // states whose line has been checked to the end
}

// Check replays a certificate against every reply. An error names the line at fault.
func Check(r io.Reader) (Claim, error) {
	c := checker{input: bufio.NewScanner(r)}
	c.input.Buffer(nil, 1024)
	if err := c.certificate(); err != nil {
		return Claim{}, err
	}
	for line := c.Lines + 1; c.input.Scan() || c.input.Err() != nil; line++ {
		if line > MaxLines || c.input.Err() != nil || strings.TrimSpace(c.input.Text()) != "" {
			return Claim{}, fault(line, nil, "there is more after the end")
		}
	}
	return c.Claim, nil
}

func (c *checker) certificate() error {
	if _, err := c.expect(`\x{feff}?`+Magic+` 1`, Magic+" 1"); err != nil {
		return fmt.Errorf("%w, so this is no certificate, or one from a later release", err)
	}
	root, err := c.position()
	if err != nil {
		return err
	}
	claim, err := c.expect(`result (?:draw|(win|loss) (\d\d?))`, "result win PLIES, result loss PLIES or result draw")
	if err != nil {
		return err
	}
	c.Result, c.mustWin = cmp.Or(claim[1], "draw"), claim[1] != ""
	for _, c.side = range map[string][]uint8{"win": {root.toMove}, "loss": {1 - root.toMove}, "draw": {x, o}}[c.Result] {
		if c.Plies, err = c.strategy(root); err != nil {
			return err
		}
	}
	if stated, _ := strconv.Atoi(claim[2]); !c.mustWin {
		c.Plies = 0
	} else if c.Plies > stated {
		return fmt.Errorf("line 3: it claims at most %d plies, but the strategy can take %d", stated, c.Plies)
	}
	_, err = c.expect("end", "end")
	return err
}

func (c *checker) line(path []move) (string, error) {
	switch c.Lines++; {
	case c.Lines > MaxLines:
		return "", fault(c.Lines, nil, "that is more lines than a certificate may have")
	case c.input.Scan():
		return strings.TrimSpace(c.input.Text()), nil
	case errors.Is(c.input.Err(), bufio.ErrTooLong):
		return "", fault(c.Lines, path, "the line is too long")
	}
	return "", cmp.Or(c.input.Err(), fault(c.Lines, path, "the file is cut short"))
}

// expect reads a line that has to match the pattern, and returns the groups.
func (c *checker) expect(pattern, wanted string) ([]string, error) {
	text, err := c.line(nil)
	if groups := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(text); groups != nil || err != nil {
		return groups, err
	}
	return nil, fault(c.Lines, nil, "expected "+strconv.Quote(wanted))
}

func (c *checker) position() (state, error) {
	const board, names = `(?:[xo]:)?[.xo]{9}`, `(?:original|standard)(?:-both)?|codingame`
	fields, err := c.expect(`position (((?:`+board+`/){8}`+board+`) ([xo]) ([-1-9]) (`+names+`))`, "position BOARDS SIDE FORCED RULES")
	if err != nil {
		return state{}, err
	}
	c.Position, c.rules = fields[1], rulesByName[fields[5]]
	s := state{toMove: uint8(strings.Index("xo", fields[3])), forced: uint8(strings.Index("123456789-", fields[4]))}
	for board, text := range strings.Split(fields[2], "/") {
		if !c.setBoard(&s, uint8(board), text) {
			return s, fmt.Errorf("line 2: board %d has the wrong owner, or lines that the rules do not allow", board+1)
		}
	}
	if s.forced != free && s.open(s.forced) == 0 || hasLine(s.owned[x]) && hasLine(s.owned[o]) && (!c.tiesForBoth || s.owned[nobody] == 0) {
		return s, errors.New("line 2: the forced board is shut, or both sides have won")
	}
	return s, nil
}

func (c *checker) setBoard(s *state, board uint8, text string) bool {
	for cell, mark := range text[len(text)-9:] {
		if side := strings.IndexRune("xo", mark); side >= 0 {
			s.marks[board][side] |= 1 << cell
		}
	}
	both, named := hasLine(s.marks[board][x]) && hasLine(s.marks[board][o]), len(text) > 9
	if hasLine(s.marks[board][o]) && !strings.HasPrefix(text, "x:") {
		c.decide(s, board, o)
	}
	c.decide(s, board, x)
	return both == named && (!both || !c.shutWhenWon)
}

func (c *checker) strategy(root state) (int, error) {
	heading := "strategy " + "xo"[c.side:c.side+1]
	if _, err := c.expect(heading, heading); err != nil {
		return 0, err
	}
	if plies, ok := c.settled(&root); ok {
		return plies, nil
	}
	if c.winner(&root) != ongoing {
		return 0, errors.New("line 3: the game is over, with another result")
	}
	c.proved = map[state]uint8{}
	return c.entries(root, make([]move, 0, 81))
}

// entries checks the next line: an entry for each of the opponent's moves, or just one if the side begins.
func (c *checker) entries(s state, path []move) (longest int, err error) {
	text, err := c.line(path)
	line := c.Lines
	if s.toMove == c.side && err == nil {
		longest, err = c.entry(s, path, &text, line)
	}
	for i := uint8(0); i < 81 && s.toMove != c.side && err == nil; i++ {
		if reply := (move{i / 9, i % 9}); s.legal(reply) {
			var plies int
			plies, err = c.entry(c.play(s, reply), append(path, reply), &text, line)
			longest = max(longest, plies+1)
		}
	}
	if err == nil && text != "" {
		err = fault(line, path, "the line has too many entries")
	}
	c.proved[s] = uint8(longest)
	return longest, err
}

// entry takes one entry off the text, and checks it in a state with the side to move.
func (c *checker) entry(s state, path []move, text *string, line int) (int, error) {
	if dot := take(text, ".") == 0; dot || c.winner(&s) != ongoing {
		if plies, ok := c.settled(&s); dot && ok {
			return plies, nil
		}
		return 0, fault(line, path, "this entry does not show the claimed result")
	}
	board := int(s.forced)
	if board == free {
		board = take(text, "ABCDEFGHI")
	}
	cell := take(text, "123456789abcdefghi")
	if board < 0 || cell < 0 {
		return 0, fault(line, path, "the answer is missing or is not a move")
	}
	m := move{uint8(board), uint8(cell % 9)}
	if path = append(path, m); !s.legal(m) {
		return 0, fault(line, path, "the last move is not legal")
	}
	if s = c.play(s, m); cell < 9 && c.winner(&s) == ongoing {
		plies, err := c.entries(s, path)
		return plies + 1, err
	}
	if plies, ok := c.known(&s); ok && cell >= 9 {
		return plies + 1, nil
	}
	return 0, fault(line, path, "the claimed result is not shown, here or earlier")
}

// take removes the text's first character if it is in the alphabet, and returns its place there, or else -1.
func take(text *string, alphabet string) int {
	if *text == "" || strings.IndexByte(alphabet, (*text)[0]) < 0 {
		return -1
	}
	first := (*text)[0]
	*text = (*text)[1:]
	return strings.IndexByte(alphabet, first)
}

// known reports whether the state is settled, or was proved earlier in any mirror image.
func (c *checker) known(s *state) (int, bool) {
	if plies, ok := c.settled(s); ok {
		return plies, true
	}
	plies, ok := c.proved[*s]
	for symmetry := 1; symmetry < 8 && !ok; symmetry++ {
		plies, ok = c.proved[s.mirror(symmetry)]
	}
	return int(plies), ok
}

func fault(line int, path []move, cause string) error {
	place, separator := fmt.Sprint("line ", line), ", after "
	for _, m := range path {
		place, separator = fmt.Sprintf("%s%s%d-%d", place, separator, m.board+1, m.cell+1), " "
	}
	return fmt.Errorf("%s: %s", place, cause)
}
