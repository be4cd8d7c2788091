package book

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate/verify"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/positions/opening"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var bookRules = []game.Rules{game.Original, game.OriginalBoth}

func TestEmbeddedCertificatesVerify(t *testing.T) {
	for _, rules := range bookRules {
		text, _ := opening.Certificate(rules)
		claim, err := verify.Check(strings.NewReader(text))
		if err != nil || claim.Position != notation.FormatPosition(game.Start(rules)) || claim.Result != "win" || claim.Plies != 43 {
			t.Errorf("%s: %+v, %v", rules, claim, err)
		}
	}
}

func TestEmbeddedCertificatesAreWhatTheGuideProduces(t *testing.T) {
	for _, rules := range bookRules {
		cert, err := certificate.Build(t.Context(), game.Start(rules), solver.Win, certificate.Players{Guide: Centre})
		if err != nil {
			t.Fatal(err)
		}
		var built bytes.Buffer
		if err := cert.Write(&built); err != nil {
			t.Fatal(err)
		}
		if embedded, _ := opening.Certificate(rules); built.String() != strings.ReplaceAll(embedded, "\r", "") {
			t.Errorf("%s: the certificate is out of date: run make opening", rules)
		}
	}
}

// The walk tells mirror images apart, so the book has to know them all.
func TestKnowsEveryPositionOfTheStrategy(t *testing.T) {
	seen := map[game.Key]bool{}
	var walk func(p game.Position)
	walk = func(p game.Position) {
		if p.Status() != game.Ongoing || seen[p.Key()] {
			return
		}
		seen[p.Key()] = true
		if !followsCentre(&p) {
			t.Fatalf("the quick test refuses %s", notation.FormatPosition(p))
		}
		if _, plies, ok := fromStart[p.Rules()]().Move(&p); !ok || p.Ply()+plies > 43 {
			t.Fatalf("%s: known %v, %d plies left", notation.FormatPosition(p), ok, plies)
		}
		if m, ok := Centre(p, true); ok {
			walk(p.After(m))
			return
		}
		for _, reply := range p.Moves() {
			walk(p.After(reply))
		}
	}
	for _, rules := range bookRules {
		walk(game.Start(rules))
	}
}

func TestLinesWinWithinTheStatedPlies(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 43))
	for round := range 200 {
		p, deadline := game.Start(bookRules[round%2]), 43
		for p.Status() == game.Ongoing {
			p = p.Transform(game.Symmetry(random.IntN(8)))
			known, ok := Over(nil).Proof(p)
			plies, _ := known.Bounds.PliesAtMost()
			if !ok || known.Bounds.Result() != certificate.WinFor(game.X, &p) || p.Ply()+plies > deadline {
				t.Fatalf("%s: %+v, %v", notation.FormatPosition(p), known, ok)
			}
			deadline = p.Ply() + plies
			wantWinningLine(t, p, known.Line, plies)
			moves := p.Moves()
			if p.ToMove() == game.X {
				moves = known.Line[:1]
			}
			p.Play(moves[random.IntN(len(moves))])
		}
		if p.Status() != game.XWon || p.Ply() > deadline {
			t.Fatalf("ended in %s", notation.FormatPosition(p))
		}
	}
}

func wantWinningLine(t *testing.T, p game.Position, line []game.Move, plies int) {
	t.Helper()
	for _, m := range line {
		if err := p.Check(m); err != nil {
			t.Fatalf("%s in %v: %v", m, line, err)
		}
		p.Play(m)
	}
	if p.Status() != game.XWon || len(line) > plies {
		t.Fatalf("%v does not win within %d plies", line, plies)
	}
}

func TestKnowsNothingElse(t *testing.T) {
	for _, text := range []string{"1-1", "5-1", "5-5 5-1 1-1", "5-5 5-1 1-2 2-5"} {
		p, err := notation.ParsePosition(text)
		if known, ok := Proof(p); ok || err != nil {
			t.Errorf("%s: %+v, %v", text, known, err)
		}
	}
	for _, rules := range []game.Rules{game.Standard, game.StandardBoth, game.CodinGame} {
		if known, ok := Proof(game.Start(rules)); ok {
			t.Errorf("%s: %+v", rules, known)
		}
	}
}

type oneProof struct {
	emptyStore
	proof solver.Proof
}

func (s oneProof) Proof(game.Position) (solver.Proof, bool) { return s.proof, true }

func TestMergesWithTheInnerStore(t *testing.T) {
	kept := solver.Bounds{Lower: 0, Upper: solver.WinIn(33)}
	for _, c := range []struct {
		name        string
		rules       game.Rules
		inner, want solver.Bounds
	}{
		{"both know it", game.Original, kept, solver.Bounds{Lower: solver.WinIn(43), Upper: solver.WinIn(33)}},
		{"only the store does", game.Standard, kept, kept},
		{"they disagree", game.Original, solver.Bounds{}, solver.Bounds{Lower: solver.WinIn(43), Upper: solver.Unbounded().Upper}},
	} {
		got, ok := Over(oneProof{proof: solver.Proof{Bounds: c.inner}}).Proof(game.Start(c.rules))
		if !ok || got.Bounds != c.want {
			t.Errorf("%s: %+v, want %+v", c.name, got.Bounds, c.want)
		}
	}
}

func BenchmarkFirstProbe(b *testing.B) {
	for b.Loop() {
		lazily(startCertificate(game.Original))().Proof(game.Start(game.Original))
	}
}

func BenchmarkMiss(b *testing.B) {
	p, _ := notation.ParsePosition("5-5 5-1 1-2 2-3")
	known := Over(nil)
	for b.Loop() {
		known.Proof(p)
	}
}

func TestKnowsTheWinsAfterOtherFirstMoves(t *testing.T) {
	corner, edge := opening.Exchanges()
	for _, text := range []string{corner, edge} {
		if claim, err := verify.Check(strings.NewReader(text)); err != nil || claim.Result != "loss" {
			t.Errorf("%+v, %v", claim, err)
		}
	}
	// By the cell of O's eighth move, the ply by which X wins, or 0 if that is open.
	for board, deadlines := range [][9]int{{0, 43, 43, 43, 43, 0, 43, 0, 41}, {43, 0, 43, 0, 43, 0, 0, 41, 0}} {
		for last, deadline := range deadlines {
			if last == board {
				continue
			}
			p := game.Start(game.Original)
			p.Play(game.NewMove(board, board))
			for cell := 8; cell >= 0; cell-- {
				if cell != board && cell != last {
					p.Play(game.NewMove(board, cell))
					p.Play(game.NewMove(cell, board))
				}
			}
			p.Play(game.NewMove(board, last))
			for s := range game.Symmetries {
				known, ok := Proof(p.Transform(s))
				if plies, _ := known.Bounds.PliesAtMost(); ok != (deadline > 0) || ok && p.Ply()+plies != deadline {
					t.Fatalf("%s: %+v, want a win by ply %d", notation.FormatPosition(p), known, deadline)
				} else if ok {
					wantWinningLine(t, p.Transform(s), known.Line, plies)
				}
			}
		}
	}
}

func TestTheQuickTestPassesEveryPositionOfTheOtherCertificates(t *testing.T) {
	corner, edge := opening.Exchanges()
	for _, text := range []string{corner, edge} {
		_, err := certificate.LoadVisiting(strings.NewReader(text), func(p game.Position) {
			if p.Status() == game.Ongoing && strategyOf(&p) == nil {
				t.Fatalf("it refuses %s", notation.FormatPosition(p))
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
