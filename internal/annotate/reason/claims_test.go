package reason

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// witness is a move's line as the plain rules play it.
type witness struct {
	solver.MoveValue
	after           []plainGame
	mover, opponent string
	// boards and lines are those that the sentence has named as falling and as big lines.
	boards []int
	lines  [][3]int
}

func newWitness(start plainGame, v solver.MoveValue) *witness {
	w := &witness{MoveValue: v, after: []plainGame{start}, mover: start.turn, opponent: other(start.turn)}
	for i, move := range v.Line {
		if i < horizon || v.Result().Settled() {
			w.after = append(w.after, w.after[i].after(plain(move)))
		}
	}
	return w
}

func (w *witness) end() plainGame { return w.after[len(w.after)-1] }

// fall checks that the listed boards get their owner in that order, within the plies.
// The owner "" stands for any that counts for the mover.
func (w *witness) fall(list, owner string, fromPly, toPly int) bool {
	for _, digit := range digits.FindAllString(list, -1) {
		board := number(digit)
		ply := slices.IndexFunc(w.after, func(g plainGame) bool { return g.owner[board] != "" })
		if ply < fromPly || ply > toPly || w.end().owner[board] != owner && (owner != "" || !w.end().counts(w.mover, board)) {
			return false
		}
		w.boards, fromPly = append(w.boards, board), ply+1
	}
	return true
}

// has checks that each of the listed big lines is open to the side, which holds so many of its boards.
func (w *witness) has(g plainGame, side, list string, held ...int) bool {
	for _, name := range strings.Split(strings.ReplaceAll(list, " and ", ", "), ", ") {
		line, count := plainLines[strings.TrimPrefix(name, "the ")], 0
		for _, board := range line {
			if board == 0 || !g.open(side, board) {
				return false
			} else if g.counts(side, board) {
				count++
			}
		}
		if w.lines = append(w.lines, line); !slices.Contains(held, count) {
			return false
		}
	}
	return true
}

func (w *witness) winsOnBoards(side, won, lost string) bool {
	end := w.end()
	return end.result() == side && end.rules == "codingame" && occurrences(side, end.owner) == number(won) && occurrences(other(side), end.owner) == number(lost)
}

// pairAt reports whether the side has two in a row in the board of a ply, before and after it.
func (w *witness) pairAt(ply int, side string) [2]bool {
	board := plain(w.Line[ply-1]).board
	return [2]bool{w.after[ply-1].twoInARow(side, board), w.after[ply].twoInARow(side, board)}
}

func (w *witness) marksWhereSent() int {
	return occurrences(w.opponent, w.after[1].cells[w.after[1].sent])
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// claim is a form of words, and the test of what it says. In a pattern, ME is the
// mover and YOU the opponent.
type claim struct {
	pattern string
	holds   func(w *witness, m []string) bool
}

var made, blocked = [2]bool{false, true}, [2]bool{true, false}

// moveClaims may be made of either move.
var moveClaims = []claim{
	{`send(?:s|ing) YOU to board (\d)`, func(w *witness, m []string) bool { return w.after[1].sent == number(m[1]) && w.after[1].result() == "" }},
	{`gets a tie in BOARDS`, func(w *witness, m []string) bool { return w.fall(m[1], "tie", 2, 81) && !w.end().tiesCount() }},
	{`with which YOU (?:wins|can win) (board \d)`, func(w *witness, m []string) bool { return w.fall(m[1], w.opponent, 2, 2) }},
	{`win(?:s|ning) (board \d)`, func(w *witness, m []string) bool { return w.fall(m[1], w.mover, 1, 1) }},
	{`ties (board \d)`, func(w *witness, m []string) bool { return w.fall(m[1], "tie", 1, 1) }},
}

var playedClaims = []claim{
	{`gives YOU a free move`, func(w *witness, _ []string) bool { return w.after[1].sent == 0 && w.after[1].result() == "" }},
	{`which YOU (?:wins|can win)`, func(w *witness, _ []string) bool { return w.fall(fmt.Sprint(w.after[1].sent), w.opponent, 2, 2) }},
	{`(?:where|after which) YOU's REPLY forces ME to give up (a board)?(?: or )?(a free move)?`, func(w *witness, m []string) bool {
		return !slices.ContainsFunc(w.after[2].moves(), func(move plainMove) bool {
			next := w.after[2].after(move)
			return next.result() != "" || next.sent == 0 && m[2] == "" || next.sent != 0 && (m[1] == "" || !next.twoInARow(w.opponent, next.sent))
		})
	}},
	{`(?:where|after which) YOU's REPLY makes ME waste a move in board (\d)`, func(w *witness, m []string) bool {
		return w.after[2].sent == number(m[1]) && w.after[2].owner[number(m[1])] != ""
	}},
	{`(?:where|after which) YOU's REPLY blocks ME's two in a row`, func(w *witness, _ []string) bool { return w.pairAt(2, w.mover) == blocked }},
	{`(?:where|after which) YOU's REPLY makes two in a row`, func(w *witness, _ []string) bool { return w.pairAt(2, w.opponent) == made }},
	{`which YOU wants for LINES`, func(w *witness, m []string) bool {
		return w.has(w.after[1], w.opponent, m[1], 1, 2) && slices.Contains(w.lines[0][:], w.after[1].sent) && w.after[1].owner[w.after[1].sent] == ""
	}},
	{`the centre`, func(w *witness, _ []string) bool { return w.after[1].sent == 5 }},
	{`where YOU already has (a|\d) marks?`, func(w *witness, m []string) bool { return w.marksWhereSent() == max(1, number(m[1])) }},
	{`with best play YOU`, func(w *witness, _ []string) bool { return w.Result().Settled() }},
	{`in the estimated line YOU`, func(w *witness, _ []string) bool { return !w.Result().Settled() }},
	{`later gets a free move`, func(w *witness, _ []string) bool {
		return slices.ContainsFunc(w.after[2:], func(g plainGame) bool { return g.turn == w.opponent && g.sent == 0 && g.result() == "" })
	}},
	{`(?:also |later )?takes BOARDS`, func(w *witness, m []string) bool { return w.fall(m[1], w.opponent, 3, 81) }},
	{`gains BOARDS by a tie`, func(w *witness, m []string) bool { return w.fall(m[1], "tie", 2, 81) && w.end().tiesCount() }},
	{`completes LINES(?: for YOU)?`, func(w *witness, m []string) bool {
		return w.end().result() == w.opponent && w.has(w.end(), w.opponent, m[1], 3)
	}},
	{`then threatens LINES`, func(w *witness, m []string) bool {
		return w.end().result() == "" && w.has(w.end(), w.opponent, m[1], 2)
	}},
	{`(?:wins|ends the game with YOU ahead) by (\d) boards? to (\d)`, func(w *witness, m []string) bool { return w.winsOnBoards(w.opponent, m[1], m[2]) }},
	{`ends the game in a draw`, func(w *witness, _ []string) bool { return w.after[1].result() == "draw" }},
	{`holds the draw`, func(w *witness, _ []string) bool { return w.Result() == solver.Draw }},
	{`YOU then has a forced win`, func(w *witness, _ []string) bool { return w.Result() == solver.Loss }},
	{`ME can no longer force a win`, func(w *witness, _ []string) bool { return w.Upper <= 0 }},
	{`by estimate ME may no longer win`, func(w *witness, _ []string) bool { return w.Lower <= 0 && w.Upper > 0 }},
	{`still wins`, func(w *witness, _ []string) bool { return w.Result() == solver.Win }},
}

var betterClaims = []claim{
	{`Instead of MOVE, which forces a win`, func(w *witness, _ []string) bool { return w.Result() == solver.Win }},
	{`MOVE is quicker: it wins in (at most )?(\d+) plies`, func(w *witness, m []string) bool {
		return w.Lower == solver.WinIn(number(m[2])) && w.Exact() == (m[1] == "")
	}},
	{`by estimate MOVE is better`, func(w *witness, _ []string) bool { return w.Result() != solver.Win }},
	{`misses MOVE, which|^MOVE`, func(w *witness, _ []string) bool { return w.after[1].result() == w.mover }},
	{`completes LINES(?: at once)?`, func(w *witness, m []string) bool { return w.has(w.after[1], w.mover, m[1], 3) }},
	{`heads for LINES through BOARDS`, func(w *witness, m []string) bool {
		return w.end().result() == w.mover && w.has(w.end(), w.mover, m[1], 3) && w.fall(m[2], "", 1, 81)
	}},
	{`(?:heads for|wins by) (\d) boards? to (\d)(?: at once)?`, func(w *witness, m []string) bool { return w.winsOnBoards(w.mover, m[1], m[2]) }},
	{`aiming to win BOARDS`, func(w *witness, m []string) bool { return w.fall(m[1], w.mover, 1, horizon) }},
	{`making sure of a draw`, func(w *witness, _ []string) bool { return w.Lower >= 0 }},
	{`blocking YOU's two in a row`, func(w *witness, _ []string) bool { return w.pairAt(1, w.opponent) == blocked }},
	{`making two in a row in board (\d)`, func(w *witness, m []string) bool {
		return w.pairAt(1, w.mover) == made && plain(w.Move).board == number(m[1])
	}},
	{`keeping chances of a win`, func(w *witness, _ []string) bool { return w.Upper > 0 }},
	{`playing in the centre board`, func(w *witness, _ []string) bool { return plain(w.Move).board == 5 }},
	{`which is already won`, func(w *witness, _ []string) bool { return w.after[1].owner[w.after[1].sent] != "" }},
	{`which YOU cannot win`, func(w *witness, _ []string) bool { return !w.after[1].open(w.opponent, w.after[1].sent) }},
	{`where YOU has no mark`, func(w *witness, _ []string) bool { return w.marksWhereSent() == 0 }},
}

var (
	ofBetterMove = regexp.MustCompile(`^Instead of .*?, it |misses .*|by estimate \d-\d is better.*|still wins, but (.*)`)
	connectives  = regexp.MustCompile(`\b(It|it|and|but|that)\b|[ ,;.]`)
	placeholders = strings.NewReplacer("BOARDS", `(boards? \d(?:(?:,| and) \d)*)`, "LINES", `(the \S+ \w+(?:(?:,| and) the \S+ \w+)*)`)
	digits       = regexp.MustCompile(`\d`)
	compiled     = map[string]*regexp.Regexp{}
)

// hear checks every claim in the text, and counts it in met. Nothing else may be in the text.
func (w *witness) hear(text string, claims []claim, met map[string]int) error {
	reply := game.NoMove
	if len(w.Line) > 1 {
		reply = w.Line[1]
	}
	text = strings.NewReplacer(w.mover, "ME", w.opponent, "YOU", w.Move.String()+"-", w.Move.String()+"-", "-"+w.Move.String(), "-"+w.Move.String(), w.Move.String()+" ", "MOVE ", w.Move.String()+",", "MOVE,", " "+reply.String()+" ", " REPLY ").Replace(text)
	for _, c := range slices.Concat(moveClaims, claims) {
		if compiled[c.pattern] == nil {
			compiled[c.pattern] = regexp.MustCompile(placeholders.Replace(c.pattern))
		}
		if m := compiled[c.pattern].FindStringSubmatch(text); m != nil {
			if met[c.pattern]++; !c.holds(w, m) {
				return fmt.Errorf("%q is not so", m[0])
			}
			text = strings.Replace(text, m[0], "", 1)
		}
	}
	if rest := connectives.ReplaceAllString(text, ""); rest != "" {
		return fmt.Errorf("%q is not checked", text)
	}
	return nil
}
