package certificate

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func exact(truth reference.Minimax, p game.Position) solver.Bounds {
	score := solver.Score(truth.Value(p))
	return solver.Bounds{Lower: score, Upper: score}
}

// bestMoves plays on in a lost position too, so only the builder can refuse a false claim.
func bestMoves(truth reference.Minimax) Players {
	return Players{Search: func(p game.Position, _ bool) (game.Move, bool) {
		for _, m := range p.Moves() {
			if truth.MoveValue(p, m) == truth.Value(p) {
				return m, true
			}
		}
		return game.NoMove, false
	}}
}

func textOf(t *testing.T, c *Certificate) string {
	t.Helper()
	var text strings.Builder
	if err := c.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func certify(t *testing.T, truth reference.Minimax, p game.Position) *Certificate {
	t.Helper()
	c, err := Build(t.Context(), p, exact(truth, p).Result(), bestMoves(truth))
	if err != nil {
		t.Fatalf("%s: %v", notation.FormatPosition(p), err)
	}
	return c
}

func wantVerified(t *testing.T, c *Certificate) {
	t.Helper()
	want := verify.Claim{Position: notation.FormatPosition(c.Position), Result: c.Result.String(), Plies: c.Plies, Lines: c.Lines()}
	if got, err := verify.Check(strings.NewReader(textOf(t, c))); err != nil || got != want {
		t.Fatalf("verified %+v, %v\nwant %+v", got, err, want)
	}
}

func endgames(count int, visit func(game.Position, reference.Minimax)) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range count {
		visit(reference.Endgame(random, game.AllRules()[round%5], 6+round%6), reference.Minimax{})
	}
}

func TestOnlyTheTrueResultIsProved(t *testing.T) {
	endgames(150, func(p game.Position, truth reference.Minimax) {
		c := certify(t, truth, p)
		wantVerified(t, c)
		if least, _ := exact(truth, p).Plies(); c.Plies < least {
			t.Errorf("%s: at most %d plies, but it takes %d", notation.FormatPosition(p), c.Plies, least)
		}
		for _, claim := range []solver.Result{solver.Win, solver.Draw, solver.Loss, solver.Unknown} {
			if _, err := Build(t.Context(), p, claim, bestMoves(truth)); err == nil && claim != c.Result {
				t.Errorf("%s: proved a %s of a %s", notation.FormatPosition(p), claim, c.Result)
			}
		}
	})
}

func TestProvesFinishedGames(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 100 {
		played := reference.Game(random, game.AllRules()[round%5])
		c := certify(t, nil, played[len(played)-1])
		wantVerified(t, c)
		if _, err := Load(strings.NewReader(textOf(t, c))); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLoadedProofsAreTrue(t *testing.T) {
	endgames(150, func(p game.Position, truth reference.Minimax) {
		loaded, err := Load(strings.NewReader(textOf(t, certify(t, truth, p))))
		if err != nil {
			t.Fatal(err)
		}
		atRoot := solver.Unbounded()
		for q, proved := range loaded.Proofs {
			if !proved.Bounds.Merge(exact(truth, q)).Valid() {
				t.Fatalf("%s: %+v, but it is worth %d", notation.FormatPosition(q), proved, truth.Value(q))
			}
			if len(proved.Line) > 0 && truth.MoveValue(q, proved.Line[0]) < int(proved.Bounds.Lower) {
				t.Fatalf("%s: the move of %+v falls short", notation.FormatPosition(q), proved)
			}
			if q == p {
				atRoot = atRoot.Merge(proved.Bounds)
			}
		}
		if atRoot.Result() != exact(truth, p).Result() {
			t.Fatalf("%s: loaded as %s", notation.FormatPosition(p), atRoot.Result())
		}
	})
}

func TestBuildStops(t *testing.T) {
	firstMove := Players{Guide: func(p game.Position, _ bool) (game.Move, bool) { return p.Moves()[0], true }}
	start := game.Start(game.Standard)
	if _, err := buildWithin(t.Context(), start, solver.Win, firstMove, 8); !errors.Is(err, errTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
	if _, err := Build(t.Context(), start, solver.Win, firstMove); err == nil || !strings.HasPrefix(err.Error(), "the strategy for X fails after 1-1 1-2 2-1 ") {
		t.Errorf("with a poor guide: %v", err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Build(ended, start, solver.Win, firstMove); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
}
