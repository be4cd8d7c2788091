package notation

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// forRandomGames checks seeded games of every length, under every rule set, in every notation.
func forRandomGames(t *testing.T, check func(t *testing.T, f *format, g Game, random *rand.Rand)) {
	t.Helper()
	for _, f := range formats {
		t.Run(string(f.name), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			for i := range 100 {
				check(t, f, randomGame(random, game.Start(game.AllRules()[i%5]), 1+random.IntN(85)), random)
			}
		})
	}
}

func TestMovesRoundTrip(t *testing.T) {
	forRandomGames(t, func(t *testing.T, f *format, g Game, random *rand.Rand) {
		cut := random.IntN(len(g.Plies))
		moves := g.Moves()[cut:]
		g.Plies = g.Plies[:cut]
		text := f.name.FormatMoves(g.Position(), moves)
		if got, _, err := ParseMoves(g.Position(), text, f.name); err != nil || !slices.Equal(got, moves) {
			t.Fatalf("%q reads as %v, %v; want %v", text, got, err, moves)
		}
	})
}

func TestPositionsRoundTripWithoutNamingTheNotation(t *testing.T) {
	forRandomGames(t, func(t *testing.T, f *format, g Game, _ *rand.Rand) {
		p := g.Position()
		text, err := f.name.FormatPosition(p)
		if err != nil {
			if f.position != nil && (p.Rules().ShutsWonBoards() || f == &native) {
				t.Fatalf("%s: %v", FormatPosition(p), err)
			}
			return
		}
		item := mustParse(t, text, Options{Rules: new(p.Rules())})
		if !samePlay(item.Start, p) || (item.Notation != f.name && p.Ply() < game.MaxPlies) || item.Warnings != nil {
			t.Fatalf("%q reads as %s in %s, %q; want %s", text, FormatPosition(item.Start), item.Notation, item.Warnings, FormatPosition(p))
		}
	})
}

func TestConvertedGamesAreDetectedOrCalledAmbiguous(t *testing.T) {
	forRandomGames(t, func(t *testing.T, f *format, g Game, _ *rand.Rand) {
		if f.positionsOnly {
			return
		}
		text, _, err := f.name.Convert(g)
		if err != nil {
			t.Fatal(err)
		}
		rules := g.Start.Rules()
		if item := mustParse(t, text, Options{Rules: &rules, Notation: f.name}); !slices.Equal(item.Moves(), g.Moves()) {
			t.Fatalf("%q reads as %v, want %v", text, item.Moves(), g.Moves())
		}
		item, err := Parse(text, Options{Rules: &rules})
		if errors.Is(err, errAmbiguous) && len(g.Plies) < 40 {
			return
		}
		got, want := reading{start: g.Start, line: item.Variation}, reading{line: g.Variation}
		if err != nil || !got.mirrors(&want) {
			t.Fatalf("%q is detected as %s: %v, %v; want %v", text, item.Notation, item.Moves(), err, g.Moves())
		}
	})
}

func decorate(random *rand.Rand, p game.Position, line *Variation, depth int) {
	comments := []string{"good", "1-0 (or 5-5?) # [%eval 0.5]", `[X "name"]`, "naïve – 3 5 “so”", strings.Repeat("long ", 20) + "one"}
	if random.IntN(4) == 0 {
		line.Comments = []string{comments[random.IntN(len(comments))]}
	}
	for i := range line.Plies {
		ply := &line.Plies[i]
		switch random.IntN(12) {
		case 0:
			ply.Mark = []string{"?", "??", "?!", "!?", "!!"}[random.IntN(5)]
		case 1:
			ply.Comments = comments[random.IntN(len(comments)):]
		case 2:
			for range depth {
				variation := randomLine(random, p, 1+random.IntN(6))
				decorate(random, p, &variation, depth-1)
				ply.Variations = append(ply.Variations, variation)
			}
		}
		p.Play(ply.Move)
	}
}

func TestGameFilesRoundTrip(t *testing.T) {
	forRandomGames(t, func(t *testing.T, f *format, g Game, random *rand.Rand) {
		if cut := random.IntN(2 * len(g.Plies)); cut < len(g.Plies) {
			rest := g.Plies[cut:]
			g.Plies = g.Plies[:cut]
			g.Start, g.Plies = g.Position(), rest
		}
		decorate(random, g.Start, &g.Variation, random.IntN(3))
		g.Tags = []Tag{{"X", `a "b"] \ {c}`}, {"O", "<script> “Zoë”"}}
		text := f.name.FormatGame(g)
		items := readAll(text+"\n"+text, Options{})
		if len(items) != 2 {
			t.Fatalf("%s\ntwice over reads as %s", text, outline(items))
		}
		for _, item := range items {
			if item.Err != nil || item.Start != g.Start || !reflect.DeepEqual(item.Variation, g.Variation) || !slices.Equal(item.Tags[:2], g.Tags) {
				t.Fatalf("%s\nreads, with error %v, as\n%s", text, item.Err, f.name.FormatGame(item.Game))
			}
			if again := f.name.FormatGame(item.Game); again != text {
				t.Fatalf("%s\nis written back as\n%s", text, again)
			}
		}
	})
}
