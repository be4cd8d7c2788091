package game_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// forPositions runs a check on every position of seeded random games under all five rule sets.
func forPositions(games int, check func(p game.Position)) {
	for _, rules := range game.AllRules() {
		random := rand.New(rand.NewPCG(1, uint64(rules)))
		for range games {
			for _, p := range reference.Game(random, rules) {
				check(p)
			}
		}
	}
}

func TestRulesCases(t *testing.T) {
	for _, row := range cases.Load("cases/rules") {
		text := row.Cells["move"]
		move := game.NewMove(int(text[0]-'1'), int(text[2]-'1'))
		if err := row.Position.Check(move); err != nil {
			t.Fatalf("%s: %v", row.Cells["case"], err)
		}
		after := row.Position.After(move)
		var legal []string
		for _, m := range after.Moves() {
			legal = append(legal, m.String())
		}
		got := [...]string{notation.FormatPosition(after), after.Status().String(), strings.Join(legal, " ")}
		if want := [...]string{row.Cells["after"], row.Cells["status"], row.Cells["legal"]}; got != want {
			t.Errorf("%s:\n got %q\nwant %q", row.Cells["case"], got, want)
		}
	}
}

func TestPerftCases(t *testing.T) {
	for _, row := range cases.Load("cases/perft") {
		depth, _ := strconv.Atoi(row.Cells["depth"])
		want, _ := strconv.ParseUint(row.Cells["nodes"], 10, 64)
		if testing.Short() && want > 1e6 {
			continue
		}
		if got, err := game.Perft(t.Context(), row.Position, depth); err != nil || got != want {
			t.Errorf("%s: %d, %v; want %d", row.Cells["position"], got, err, want)
		}
	}
}

func plainPerft(p game.Position, depth int) (count uint64) {
	if depth == 0 {
		return 1
	}
	for _, move := range p.Moves() {
		count += plainPerft(p.After(move), depth-1)
	}
	return count
}

func TestPerftShortcutsMatchPlayingEveryMove(t *testing.T) {
	forPositions(20, func(p game.Position) {
		for depth := range 4 {
			if got, _ := game.Perft(t.Context(), p, depth); got != plainPerft(p, depth) {
				t.Fatalf("%s, depth %d: %d", notation.FormatPosition(p), depth, got)
			}
		}
	})
}

func TestPerftStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := game.Perft(ctx, game.Start(game.Original), 30); err == nil {
		t.Fatal("a cancelled count came back as complete")
	}
}

func TestIncrementalStateMatchesAFreshSetup(t *testing.T) {
	forPositions(100, func(p game.Position) {
		fresh, err := p.Setup().Position()
		if err != nil || fresh != p || !p.CountsFit() {
			t.Fatalf("%s: %v\n%+v\n%+v", notation.FormatPosition(p), err, p, fresh)
		}
		data, _ := p.AppendBinary(nil)
		if err := fresh.UnmarshalBinary(data); err != nil || fresh != p {
			t.Fatalf("%s does not survive its binary form: %v", notation.FormatPosition(p), err)
		}
	})
}

func TestCheckAllowsExactlyTheListedMoves(t *testing.T) {
	forPositions(5, func(p game.Position) {
		legal := map[game.Move]bool{}
		for _, move := range p.Moves() {
			legal[move] = true
		}
		for code := range 256 {
			if err := p.Check(game.Move(code)); (err == nil) != legal[game.Move(code)] {
				t.Fatalf("%s, %v: %v", notation.FormatPosition(p), game.Move(code), err)
			}
		}
	})
}

// future is all of a position that bears on the rest of the game.
func future(p game.Position) game.Setup {
	s := p.Setup()
	for board := range s.Marks {
		if p.Shut().Has(board) {
			s.Marks[board] = [2]game.Mask{game.Full}
		} else if p.Decided().Has(board) {
			s.Marks[board] = [2]game.Mask{game.Full &^ p.Empty(board)}
		}
	}
	return s
}

func TestEachHalfOfAKeyTellsFuturesApart(t *testing.T) {
	owners := map[uint64]game.Setup{}
	note := func(p game.Position) {
		for _, half := range []uint64{p.Key().Slot, p.Key().Check} {
			if other, seen := owners[half]; seen && other != future(p) {
				t.Fatalf("%s shares a key with %+v", notation.FormatPosition(p), other)
			}
			owners[half] = future(p)
		}
	}
	forPositions(20, func(p game.Position) {
		s := p.Setup()
		for s.Forced = game.Free; s.Forced < 9; s.Forced++ {
			for s.ToMove = game.X; s.ToMove <= game.O; s.ToMove++ {
				if variant, err := s.Position(); err == nil {
					note(variant)
				}
			}
		}
	})
}

func TestSymmetries(t *testing.T) {
	forPositions(5, func(p game.Position) {
		canonical, chosen := p.Canonical()
		first, _ := canonical.AppendBinary(nil)
		if p.Transform(chosen) != canonical {
			t.Fatalf("symmetry %d does not lead to the canonical form", chosen)
		}
		for s := range game.Symmetries {
			image := p.Transform(s)
			data, _ := image.AppendBinary(nil)
			if same, _ := image.Canonical(); same != canonical || image.Transform(s.Inverse()) != p || bytes.Compare(data, first) < 0 {
				t.Fatalf("%s, symmetry %d", notation.FormatPosition(p), s)
			}
			for _, move := range p.Moves() {
				if after := p.After(move); after.Transform(s) != image.After(move.Transform(s)) {
					t.Fatalf("%s, symmetry %d, %v", notation.FormatPosition(p), s, move)
				}
			}
		}
	})
}

func TestImpossibleSetupsAreRefused(t *testing.T) {
	const top, bottom = game.Mask(0o007), game.Mask(0o700)
	xWon, oWon := [2]game.Mask{top, 0}, [2]game.Mask{0, top}
	for want, s := range map[string]game.Setup{
		"both marks in one cell": {Marks: [9][2]game.Mask{{1, 1}}},
		"needs one owner":        {Marks: [9][2]game.Mask{{top, bottom}}},
		"cannot happen":          {Marks: [9][2]game.Mask{{top, bottom}}, Won: [2]game.Mask{1}, Rules: game.Standard},
		"has no line":            {Won: [2]game.Mask{0, 2}},
		"board 1 is won":         {Marks: [9][2]game.Mask{xWon}, Rules: game.Standard},
		"board 1 is full":        {Marks: [9][2]game.Mask{{game.Full}}},
		"both sides have three":  {Marks: [9][2]game.Mask{xWon, xWon, xWon, oWon, oWon, oWon}},
		"out of range":           {Forced: 9},
		"outside its nine cells": {Marks: [9][2]game.Mask{{1 << 9}}},
	} {
		if _, err := s.Position(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	for b.Loop() {
		_, _ = game.Perft(b.Context(), game.Start(game.Original), 7)
	}
}
