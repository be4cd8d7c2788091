package notation

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// example is the position after 5-3 3-8 8-4, without its rules.
const example = "........./........./.......o./........./..x....../........./........./...x...../......... o 4"

func mustParse(t *testing.T, text string, opts Options) Item {
	t.Helper()
	item, err := Parse(text, opts)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return item
}

func readAll(text string, opts Options) []Item {
	return slices.Collect(Read(strings.NewReader(text), opts))
}

func movesOf(item Item) string { return Native.FormatMoves(item.Start, item.Moves()) }

// randomGame plays at most the given number of random moves.
func randomGame(random *rand.Rand, start game.Position, plies int) Game {
	return Game{Start: start, Variation: randomLine(random, start, plies)}
}

func randomLine(random *rand.Rand, p game.Position, plies int) Variation {
	var line Variation
	for len(line.Plies) < plies && p.Status() == game.Ongoing {
		moves := p.Moves()
		m := moves[random.IntN(len(moves))]
		line.Plies = append(line.Plies, Ply{Move: m})
		p.Play(m)
	}
	return line
}

func mentions(texts []string, part string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) })
}

// samePlay reports whether two positions have the same marks, owners and legal moves.
func samePlay(a, b game.Position) bool {
	setup := a.Setup()
	setup.Forced = b.Forced()
	return setup == b.Setup() && a.Playable() == b.Playable()
}
