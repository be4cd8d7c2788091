package verify

import (
	"bufio"
	"go/build"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestStaysSmallAndStandsAlone(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range pkg.Imports {
		if host, _, _ := strings.Cut(path, "/"); strings.Contains(host, ".") || host == "hash" || host == "crypto" {
			t.Errorf("it imports %s", path)
		}
	}
	lines := 0
	for _, name := range pkg.GoFiles {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		lines += strings.Count(string(text), "\n")
	}
	if lines == 0 || lines >= 400 {
		t.Errorf("it has %d lines, and has to stay under 400", lines)
	}
}

func read(t *testing.T, p game.Position) (rules, state) {
	t.Helper()
	c := checker{input: bufio.NewScanner(strings.NewReader("position " + notation.FormatPosition(p)))}
	s, err := c.position()
	if err != nil {
		t.Fatalf("%s: %v", notation.FormatPosition(p), err)
	}
	return c.rules, s
}

func TestRulesAgreeWithPackageGame(t *testing.T) {
	winners := map[game.Status]uint8{game.Ongoing: ongoing, game.XWon: x, game.OWon: o, game.Drawn: nobody}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 250 {
		p := game.Start(game.AllRules()[round%5])
		r, s := read(t, p)
		for p.Status() == game.Ongoing {
			for i := range uint8(81) {
				if s.legal(move{i / 9, i % 9}) != (p.Check(game.NewMove(int(i/9), int(i%9))) == nil) {
					t.Fatalf("%s: they disagree on %d-%d", notation.FormatPosition(p), i/9+1, i%9+1)
				}
			}
			if random.IntN(200) == 0 {
				wantSameImages(t, p, s)
			}
			moves := p.Moves()
			m := moves[random.IntN(len(moves))]
			p.Play(m)
			s = r.play(s, move{uint8(m.Board()), uint8(m.Cell())})
			if r.winner(&s) != winners[p.Status()] {
				t.Fatalf("%s: the winner is %d", notation.FormatPosition(p), r.winner(&s))
			}
		}
	}
}

func wantSameImages(t *testing.T, p game.Position, s state) {
	t.Helper()
	images := map[state]bool{}
	for symmetry := range 8 {
		images[s.mirror(symmetry)] = true
	}
	for symmetry := range game.Symmetries {
		if _, image := read(t, p.Transform(symmetry)); !images[image] {
			t.Fatalf("%s: image %d is missing", notation.FormatPosition(p), symmetry)
		}
	}
}
