package race

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func newRace(t *testing.T, tableBytes int64) *Race {
	t.Helper()
	r, err := New(tableBytes)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// wantWinAt checks every deadline, in an order that makes the table answer across them.
func wantWinAt(t *testing.T, r *Race, random *rand.Rand, p game.Position, ply int) {
	t.Helper()
	for _, deadline := range random.Perm(game.MaxPlies + 1) {
		if got, err := r.Wins(t.Context(), p, By(deadline)); err != nil || got != (deadline >= ply) {
			t.Fatalf("%s: wins by %d is %v, %v; want a win at ply %d", notation.FormatPosition(p), deadline, got, err, ply)
		}
	}
}

const noWin = 1000

func winningPly(p game.Position) int {
	value := reference.Minimax{}.Value(p)
	if p.ToMove() == game.O {
		value = -value
	}
	if value <= 0 {
		return noWin
	}
	return p.Ply() + reference.Top - value
}

func TestAgreesWithMinimax(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 1)), newRace(t, 1<<12)
	for round := range 200 {
		p := reference.Endgame(random, game.Original, 8+round%6)
		wantWinAt(t, r, random, p, winningPly(p))
	}
}

func TestAgreesWithTheLongerEndgames(t *testing.T) {
	random, r := rand.New(rand.NewPCG(2, 2)), newRace(t, 1<<22)
	for _, row := range cases.Load("cases/endgames") {
		p := row.Position
		if p.Rules() != game.Original || row.Cells["result"] != certificate.WinFor(game.X, &p).String() {
			continue
		}
		plies, _ := strconv.Atoi(row.Cells["plies"])
		wantWinAt(t, r, random, p, p.Ply()+plies)
		c, err := certificate.Build(t.Context(), p, certificate.WinFor(game.X, &p), certificate.Players{Search: r.Chooser(t.Context(), By(p.Ply()+plies))})
		if err != nil || c.Plies != plies {
			t.Fatalf("%s: %v, or not in %d plies", row.Cells["position"], err, plies)
		}
	}
}

func TestFewerCellsFindOnlyTrueWinsAndSpoilNoOthers(t *testing.T) {
	random, r := rand.New(rand.NewPCG(3, 3)), newRace(t, 1<<16)
	for range 100 {
		p := reference.Endgame(random, game.Original, 11)
		ply := winningPly(p)
		if wins, _ := r.Wins(t.Context(), p, Goal{game.MaxPlies, game.Mask(random.IntN(512))}); wins && ply == noWin {
			t.Fatalf("%s is no win", notation.FormatPosition(p))
		}
		wantWinAt(t, r, random, p, ply)
	}
}

func TestAStoppedSearchRecordsNothingFalse(t *testing.T) {
	p, _ := notation.ParsePosition("5-5 5-1 1-5 5-2 2-5 5-3 3-5 5-4 4-5 5-6 6-5 5-7 7-5 5-8 8-5 5-9")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	r, goal := newRace(t, 1<<22), Goal{Deadline: 43, Cells: 0o421}
	if _, err := r.Wins(ended, p, goal); !errors.Is(err, context.Canceled) {
		t.Fatalf("it went on: %v", err)
	}
	if wins, err := r.Wins(t.Context(), p, goal); !wins || err != nil {
		t.Errorf("it lost the win: %v", err)
	}
}

func TestRefusesOtherRules(t *testing.T) {
	if _, err := newRace(t, 0).Wins(t.Context(), game.Start(game.OriginalBoth), By(17)); err == nil {
		t.Error("it counted moves where a tie can do the work")
	}
}

func TestRefusesADamagedCheckpoint(t *testing.T) {
	r := newRace(t, 1<<20)
	var saved bytes.Buffer
	_, err := r.Wins(t.Context(), game.Start(game.Original), By(21))
	if err = errors.Join(err, r.Save(&saved), r.Restore(bytes.NewReader(saved.Bytes()))); err != nil {
		t.Fatal(err)
	}
	const gzipHeader = 10
	for at := gzipHeader; at < saved.Len(); at += 7 {
		damaged := bytes.Clone(saved.Bytes())
		damaged[at] ^= 0xff
		if r.Restore(bytes.NewReader(damaged)) == nil || r.Restore(bytes.NewReader(saved.Bytes()[:at])) == nil {
			t.Fatalf("it took a checkpoint that was changed or cut at byte %d", at)
		}
	}
}
