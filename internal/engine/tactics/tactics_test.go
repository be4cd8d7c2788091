package tactics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// forEndgames runs a check on every ongoing position that minimax meets in
// seeded endgames under all five rule sets. The check reports whether the test
// it is about fired, and each rule set that it applies to must see that happen.
func forEndgames(t *testing.T, applies []game.Rules, check func(p game.Position, truth reference.Minimax) (fired, right bool)) {
	t.Helper()
	for _, rules := range game.AllRules() {
		random, fired := rand.New(rand.NewPCG(1, uint64(rules))), 0
		for range 150 {
			truth := reference.Minimax{}
			truth.Value(reference.Endgame(random, rules, 8))
			for p := range truth {
				did, right := check(p, truth)
				if !right {
					t.Fatalf("wrong on %s", notation.FormatPosition(p))
				}
				if did {
					fired++
				}
			}
		}
		if slices.Contains(applies, rules) && fired == 0 {
			t.Errorf("%v: the test never fired", rules)
		}
	}
}

func TestCanWinNow(t *testing.T) {
	forEndgames(t, game.AllRules(), func(p game.Position, truth reference.Minimax) (bool, bool) {
		if !tactics.CanWinNow(&p) {
			return false, !tactics.WinsOnOwnMove(p.Rules()) || truth.Value(p) != reference.Top-1
		}
		move := tactics.WinningMove(&p)
		return true, p.Check(move) == nil && truth.MoveValue(p, move) == reference.Top-1
	})
}

func TestMovesThatAreNoCandidatesLoseInTwo(t *testing.T) {
	forEndgames(t, game.AllRules(), func(p game.Position, truth reference.Minimax) (fired, right bool) {
		if tactics.CanWinNow(&p) {
			return false, true
		}
		for _, move := range p.Moves() {
			if !tactics.Candidates(&p, move.Board()).Has(move.Cell()) {
				if fired = true; truth.MoveValue(p, move) != 2-reference.Top {
					return true, false
				}
			}
		}
		return fired, !tactics.Doomed(&p) || truth.Value(p) == 2-reference.Top
	})
}

// ending holds, over every way to play on, the most plies to any end, and
// whether each status can come about.
type ending struct {
	most     int
	possible [4]bool
}

func endings(p game.Position, known map[game.Position]ending) ending {
	e, ok := known[p]
	if ok {
		return e
	}
	if p.Status() != game.Ongoing {
		e.possible[p.Status()] = true
	}
	for _, move := range p.Moves() {
		next := endings(p.After(move), known)
		e.most = max(e.most, next.most+1)
		for status, possible := range next.possible {
			e.possible[status] = e.possible[status] || possible
		}
	}
	known[p] = e
	return e
}

func TestCannotWinAndMostPliesHoldHoweverTheGameGoes(t *testing.T) {
	known := map[game.Position]ending{}
	forEndgames(t, game.AllRules(), func(p game.Position, _ reference.Minimax) (fired, right bool) {
		e := endings(p, known)
		for _, side := range []game.Side{game.X, game.O} {
			cannot := tactics.CannotWin(&p, side)
			if fired = fired || cannot; cannot && e.possible[game.WonBy(side)] {
				return true, false
			}
		}
		return fired, tactics.MostPlies(&p) >= e.most
	})
}

func TestMustWinHoldsHoweverTheGameGoes(t *testing.T) {
	known := map[game.Position]ending{}
	forEndgames(t, []game.Rules{game.CodinGame}, func(p game.Position, _ reference.Minimax) (fired, right bool) {
		for _, side := range []game.Side{game.X, game.O} {
			if tactics.MustWin(&p, side) {
				e := endings(p, known)
				return true, !e.possible[game.Drawn] && !e.possible[game.WonBy(side.Other())]
			}
		}
		return false, true
	})
}

func TestNoWinIsForcedInUnderFewestPlies(t *testing.T) {
	forEndgames(t, game.AllRules(), func(p game.Position, truth reference.Minimax) (fired, right bool) {
		value, winner := truth.Value(p), p.ToMove()
		if value < 0 {
			value, winner = -value, winner.Other()
		}
		fewest, delay := tactics.FewestPlies(&p, winner)
		for _, move := range p.Moves() {
			if winner != p.ToMove() && (delay == move || delay == game.NoMove) && truth.MoveValue(p, move) < min(fewest-reference.Top, 0) {
				return true, false
			}
		}
		plies := reference.Top - value
		return delay != game.NoMove && fewest == plies, value == 0 || fewest <= plies
	})
}

func TestNoGameIsWonWithFewerMarksThanItsNeeds(t *testing.T) {
	for _, rules := range game.AllRules() {
		random := rand.New(rand.NewPCG(2, uint64(rules)))
		for range 2000 {
			positions := reference.Game(random, rules)
			last := len(positions) - 1
			end := &positions[last]
			for i, p := range positions[:last] {
				for _, side := range []game.Side{game.X, game.O} {
					needs, moves := tactics.NeedsOf(&p, side), (last-i+1-int(p.ToMove()^side))/2
					if end.Claimed(side).HasLine() && needs.Lines.Fewest() > moves || rules.ShutsWonBoards() && end.Shut() == game.Full && needs.ToShutAll > last-i {
						t.Fatalf("%s ended in %d plies", notation.FormatPosition(p), last-i)
					}
				}
			}
		}
	}
}

func TestLineNeedsAgreeWithALoopOverTheLines(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 10_000 {
		needs, marks := tactics.LineNeeds(random.Uint64()&0x7f7f7f7f7f7f7f7f), random.IntN(128)
		fewest, within := 127, tactics.Lines(0)
		for line := range 8 {
			need := int(needs >> (8 * line) & 127)
			if fewest = min(fewest, need); need <= marks {
				within |= 1 << line
			}
		}
		if needs.Fewest() != fewest || needs.Within(marks) != within {
			t.Fatalf("%x, within %d", needs, marks)
		}
	}
}
