package input

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestPastedCases(t *testing.T) {
	const dir = "../../positions/cases/pasted"
	index, err := os.ReadFile(filepath.Join(dir, "index.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(index)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		file, must, want := cells[0], cells[1], strings.TrimSuffix(cells[2], "*")
		switch items := slices.Collect(new(Reader).Files(t.Context(), filepath.Join(dir, file))); {
		case len(items) != 1:
			t.Errorf("%s: %d items", file, len(items))
		case items[0].Err != nil:
			if must == "read" || !strings.Contains(items[0].Err.Error(), "the notation is not known") || strings.Contains(items[0].Err.Error(), "ply") {
				t.Errorf("%s: %v", file, items[0].Err)
			}
		case !strings.HasPrefix(notation.FormatPosition(items[0].Position()), want):
			t.Errorf("%s: got %s, want %s", file, notation.FormatPosition(items[0].Position()), want)
		}
	}
}

// played is a game to write in many shapes.
type played struct {
	moves []game.Move
	end   game.Position
}

func randomGame(random *rand.Rand, plies int) played {
	g := played{end: game.Start(game.Standard)}
	for len(g.moves) < plies {
		moves := g.end.Moves()
		m := moves[random.IntN(len(moves))]
		if next := g.end.After(m); next.Status() != game.Ongoing {
			break
		}
		g.moves, g.end = append(g.moves, m), g.end.After(m)
	}
	return g
}

// list writes each move by a pattern. Its verbs take: 1 and 2, board and cell from
// 0; 3 and 4, the same from 1; 5 and 6, row and column from 0; 7 and 8, the same
// from 1; 9, the ply.
func list(open, pattern, joint, end string) func(played) string {
	return func(g played) string {
		var words []string
		for i, m := range g.moves {
			b, c := m.Board(), m.Cell()
			row, col := b/3*3+c/3, b%3*3+c%3
			words = append(words, fmt.Sprintf(pattern, b, c, b+1, c+1, row, col, row+1, col+1, i+1))
		}
		return open + strings.Join(words, joint) + end
	}
}

// sketch says how to draw a position.
type sketch struct {
	signs                          [3]string
	above, open, gap, bar, end     string
	rule, below, labels, lineBreak string
	byBoard                        bool
}

func (s sketch) draw(g played) string {
	var lines []string
	for row := range 9 {
		text := s.open
		if s.labels != "" {
			text = s.labels[row:row+1] + " " + text
		}
		for col := range 9 {
			b, c := row/3*3+col/3, row%3*3+col%3
			if s.byBoard {
				b, c = row, col
			}
			text += s.signs[g.end.Marks(game.X, b)>>c&1+g.end.Marks(game.O, b)>>c&1*2]
			text += [9]string{s.gap, s.gap, s.bar, s.gap, s.gap, s.bar, s.gap, s.gap, s.end}[col]
		}
		if lines = append(lines, text); s.rule != "" && (row == 2 || row == 5) {
			lines = append(lines, s.rule)
		}
	}
	if s.lineBreak == "" {
		s.lineBreak = "\n"
	}
	return strings.NewReplacer("SIDE", render.SideName(g.end.ToMove()), "TURN", render.Turn(g.end), "FROM0", fmt.Sprint(g.end.Forced())).
		Replace(s.above + strings.Join(lines, s.lineBreak) + s.below)
}

// demand is what a shape must give. None may give a wrong position.
type demand int

const (
	mayRefuse demand = iota
	// mostly allows for games that two readings fit.
	mostly
	always
)

var (
	dots     = [3]string{".", "X", "O"}
	dashes   = [3]string{"-", "X", "O"}
	spaces   = [3]string{" ", "X", "O"}
	numbers  = [3]string{"0", "1", "2"}
	quoted   = [3]string{"' '", "'X'", "'O'"}
	withNull = [3]string{"null", `"x"`, `"o"`}
)

var shapes = map[string]struct {
	demand demand
	write  func(played) string
}{
	"pairs in brackets":      {mostly, list("", "[%[1]d %[2]d]", " ", "")},
	"pairs from 1":           {mostly, list("", "[%[3]d, %[4]d]", "\n", "\n")},
	"bare pairs a line":      {mostly, list("", "%[1]d %[2]d", "\n", "\n")},
	"pairs with commas":      {mostly, list("", "%[1]d,%[2]d", " ", "")},
	"pairs between commas":   {mostly, list("", "%[3]d %[4]d", ", ", "")},
	"tuples":                 {mostly, list("[", "(%[1]d, %[2]d)", ", ", "]")},
	"indented JSON pairs":    {mostly, list("[\n", " [\n  %[1]d,\n  %[2]d\n ]", ",\n", "\n]\n")},
	"numbered pairs":         {mostly, list("", "%[9]d. %[1]d %[2]d", "\n", "")},
	"quoted pairs":           {mostly, list("[", `"%[1]d,%[2]d"`, ", ", "]")},
	"decimals":               {mostly, list("", "%[3]d.%[4]d", " ", "")},
	"numbered decimals":      {mostly, list("", "%[9]d. %[3]d.%[4]d", "\n", "")},
	"colons":                 {mostly, list("", "%[3]d:%[4]d", ", ", "")},
	"dashes from 0":          {mayRefuse, list("", "%[1]d-%[2]d", " ", " 8-0")},
	"a player's number last": {mayRefuse, list("", "%[1]d,%[2]d,1", "\n", "")},
	"evaluations":            {always, list("", "%[3]d-%[4]d", ` [+0.3] [he said "hi"] -> `, "")},
	"flat pairs":             {mayRefuse, list("", "%[1]d %[2]d", " ", "")},
	"rows and columns":       {always, list("", "%[5]d %[6]d", "\n", "")},
	"the same in brackets":   {mostly, list("[", "[%[5]d,%[6]d]", ",", "]")},
	"the same from 1":        {mayRefuse, list("", "%[7]d %[8]d", "\n", "")},
	"the same joined":        {mayRefuse, list("", "%[5]d%[6]d", "\n", "")},
	"a ply's number first":   {mayRefuse, list("", "%[9]d %[1]d %[2]d", "\n", "")},
	"a table of moves":       {mayRefuse, list("board,cell\n", "%[1]d,%[2]d", "\n", "")},
	"a log":                  {mayRefuse, list("", "Player plays %[3]d-%[4]d", "\n", "")},
	"remarks":                {always, list("Moves: ", "%[3]d-%[4]d", " [forced here] ", " (what else?)")},
	"remarks on lines":       {always, list("", "%[3]d-%[4]d", "\n[a blunder]\n", "")},
	"a tuple of strings":     {always, list("(", "'%[3]d-%[4]d'", ", ", ")")},
	"JSON moves":             {always, list(`{"id": 7, "Moves": [`, `"%[3]d-%[4]d"`, ", ", "]}")},
	"JSON moves in a text":   {always, list("[{\n\"moves\": \"", "%[3]d-%[4]d", " ", "\"\n}]")},
	"JSON pairs":             {mostly, list(`{"history": [`, "[%[1]d, %[2]d]", ", ", "]}")},
	"JSON rows and columns":  {always, list(`{"moves": [`, `{"row": %[5]d, "col": %[6]d}`, ", ", "]}")},
	"JSON boards and cells":  {mostly, list(`{"moves": [`, `{"board": %[1]d, "cell": %[2]d}`, ", ", "]}")},
	"JSON from a position": {always, func(g played) string {
		start := notation.FormatPosition(new(game.Start(game.Standard)).After(g.moves[0]))
		return list(`{"start": "`+start+`", "moves": [`, `"%[3]d-%[4]d"`, ", ", "]}")(played{moves: g.moves[1:]})
	}},
	"four numbers a move": {mayRefuse, func(g played) (text string) {
		for _, m := range g.moves {
			text += fmt.Sprintln([]int{m.Board() / 3, m.Board() % 3, m.Cell() / 3, m.Cell() % 3})
		}
		return text
	}},

	"dashes":         {always, sketch{signs: dashes, gap: " ", bar: " | ", rule: "------+-------+------"}.draw},
	"tight dashes":   {always, sketch{signs: dashes, bar: " ", rule: " "}.draw},
	"framed":         {always, sketch{signs: dots, above: "+---+---+---+\n", open: "|", bar: "|", end: "|", rule: "+---+---+---+", below: "\n+---+---+---+\nSIDE to move"}.draw},
	"double frame":   {always, sketch{signs: dots, above: "╔═══╦═══╦═══╗\n", open: "║", bar: "║", end: "║", rule: "╠═══╬═══╬═══╣", below: "\n╚═══╩═══╩═══╝\nTURN"}.draw},
	"chess axes":     {always, sketch{signs: dots, labels: "987654321", gap: " ", bar: "  ", rule: " ", below: "\n  a b c  d e f  g h i"}.draw},
	"lettered rows":  {always, sketch{signs: dashes, above: "Puzzle 3\nTURN\n  1 2 3 | 4 5 6 | 7 8 9\n", labels: "ABCDEFGHI", gap: " ", bar: " | "}.draw},
	"spaces as gaps": {always, sketch{signs: spaces, open: " ", gap: " | ", bar: " || ", rule: "===================================="}.draw},
	"Markdown":       {always, sketch{signs: spaces, open: "| ", gap: " | ", bar: " | ", end: " |"}.draw},
	"cells in boxes": {always, sketch{signs: [3]string{"[_]", "[x]", "[o]"}, bar: " "}.draw},
	"emoji":          {always, sketch{signs: [3]string{"⬜", "❌", "⭕"}, bar: " ", rule: " "}.draw},
	"quoted in mail": {always, sketch{signs: dots, open: "> ", gap: " ", bar: " # "}.draw},
	"Python rows":    {always, sketch{signs: quoted, above: "[", open: "[", gap: ", ", bar: ", ", end: "]", lineBreak: ",\n ", below: "]"}.draw},
	"Python list":    {mostly, sketch{signs: quoted, above: "[", open: "[", gap: ", ", bar: ", ", end: "]", lineBreak: ", ", below: "]", byBoard: true}.draw},
	"a board a line": {mostly, sketch{signs: dots, byBoard: true}.draw},
	"next board":     {mayRefuse, sketch{signs: dots, above: "Turn: SIDE\n", bar: " ", rule: " ", below: "\nNext board: FROM0"}.draw},
	"NumPy":          {mostly, sketch{signs: [3]string{" 0.", " 1.", "-1."}, above: "[", open: "[", gap: " ", bar: " ", end: "]", below: "]"}.draw},
	"digits":         {mostly, sketch{signs: numbers, gap: " ", bar: " "}.draw},
	"digits, o is 1": {mayRefuse, sketch{signs: [3]string{"-", "2", "1"}, above: "0 1 2 3 4 5 6 7 8\n", labels: "012345678", gap: " ", bar: " "}.draw},
	"2 is empty":     {mayRefuse, sketch{signs: [3]string{"2", "0", "1"}, gap: ",", bar: ","}.draw},
	"other digits":   {mayRefuse, sketch{signs: [3]string{"0", "3", "5"}, gap: " ", bar: " "}.draw},
	"other letters":  {mayRefuse, sketch{signs: [3]string{"e", "a", "b"}, gap: " ", bar: " | "}.draw},
	"spaces alone":   {always, sketch{signs: spaces, open: "|", bar: "|", end: "|", rule: "-------------"}.draw},
	"spaced spaces":  {always, sketch{signs: spaces, open: "| ", gap: " ", bar: " | ", end: " |", rule: "+-------+-------+-------+"}.draw},
	"three a line":   {mayRefuse, sketch{signs: numbers, gap: " ", bar: "\n", rule: " ", byBoard: true}.draw},
	"one long word":  {mayRefuse, sketch{signs: dots, lineBreak: "_", below: ":SIDE"}.draw},
	"JSON rows":      {always, sketch{signs: spaces, above: `{"turn": "SIDE", "grid": [`, open: `"`, end: `"`, lineBreak: ", ", below: "]}"}.draw},
	"JSON text":      {always, sketch{signs: dots, above: `{"board": "`, gap: " ", bar: " | ", rule: "------+-------+------", lineBreak: `\n`, below: `"}`}.draw},
	"JSON lists":     {mostly, sketch{signs: withNull, above: `{"next_board": FROM0, "boards": [`, open: "[[", gap: ",", bar: "],[", end: "]]", lineBreak: ",\n", below: "]}", byBoard: true}.draw},
	"JSON numbers":   {mostly, sketch{signs: numbers, above: `{"board": [`, gap: ",", bar: ",", lineBreak: ",", below: "]}"}.draw},
}

func TestNoShapeGivesAWrongPosition(t *testing.T) {
	if testing.Short() {
		t.Skip("pastes many boards")
	}
	const games = 24
	for name, shape := range shapes {
		random, right := rand.New(rand.NewPCG(1, 2)), 0
		var refusal error
		for i := range games {
			g := randomGame(random, 5+2*i-i%2)
			text := shape.write(g)
			items := readRows(text, notation.Options{Rules: new(game.Standard)})
			if len(items) != 1 {
				t.Errorf("%s: %d items from\n%s", name, len(items), text)
				break
			}
			if items[0].Err != nil {
				refusal = items[0].Err
				continue
			}
			got, want := items[0].Position(), g.end
			setup := got.Setup()
			if slices.ContainsFunc(items[0].Warnings, func(w string) bool { return strings.Contains(w, "taken to be free") }) {
				setup.Forced = want.Forced()
			}
			if right++; setup != want.Setup() {
				t.Errorf("%s: got %s, want %s, from\n%s", name, notation.FormatPosition(got), notation.FormatPosition(want), text)
				break
			}
		}
		if right < [...]int{mayRefuse: 0, mostly: games * 3 / 4, always: games}[shape.demand] {
			t.Errorf("%s: only %d of %d were read: %v", name, right, games, refusal)
		}
	}
}

func TestOurOwnBoardReadsBack(t *testing.T) {
	if testing.Short() {
		t.Skip("pastes many boards")
	}
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		p := game.Start(game.AllRules()[i%5])
		var last game.Move
		for ply := 0; ply <= 2*i && p.Status() == game.Ongoing; ply++ {
			last = p.Moves()[random.IntN(len(p.Moves()))]
			p.Play(last)
		}
		report := render.Report{Played: []game.Move{last}}
		a := solver.Analysis{Position: p, Value: solver.Value{Bounds: solver.Unbounded()}, Line: render.FirstOf(p.Moves())}
		for _, m := range p.Moves() {
			a.Moves = append(a.Moves, solver.MoveValue{Move: m, Value: a.Value, Line: []game.Move{m}})
		}
		board := render.Board(p, render.Highlights{Best: a.Line}, render.Style{})
		texts := []string{board, board + render.Turn(p) + ", " + p.Rules().String() + " rules", report.LegalMoves(p), report.Analysis(&a)}
		for kind, text := range texts {
			var opts notation.Options
			if kind == 0 {
				opts.Rules = new(p.Rules())
			}
			items := readRows(text+"\n"+text, opts)
			if len(items) != 2 || slices.ContainsFunc(items, func(item Item) bool {
				return item.Err != nil || !slices.Equal(new(item.Position()).Moves(), p.Moves()) ||
					item.Start.Setup().Marks != p.Setup().Marks || item.Start.Won(game.X) != p.Won(game.X) || item.Start.Rules() != p.Rules() || item.Warnings != nil
			}) {
				t.Fatalf("got %+v from two of\n%s", items, text)
			}
		}
	}
}
