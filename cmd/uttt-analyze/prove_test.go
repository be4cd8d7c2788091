package main

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const (
	drawCertificate    = repositoryRoot + "/internal/certificate/verify/testdata/version1-draw.cert"
	openingCertificate = repositoryRoot + "/positions/opening/original.cert"
	winToProve         = "xoxo.oooo/x....xxo./o.oxoooo./xxxox.ox./..x..oo.x/xoxx.ox../xoxoxxoxx/oox.o.xxx/x..o..oo. x 2 original"
)

func TestProveWritesWhatVerifyAccepts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "proof.cert")
	for _, c := range []struct {
		result string
		args   []string
	}{
		{"win", []string{winToProve}},
		{"loss", []string{winToProve, "--play", "2-2"}},
		{"win", []string{"start"}},
		{"win", []string{"start", "--guide", "centre", "--rules", "original-both"}},
		{"loss", []string{"5-5 5-9 9-5", "--guide", openingCertificate}},
	} {
		proved := runProgram(t, append([]string{"prove", "--json", "--out", path}, c.args...)...).wantStatus(0).record()
		verified := runProgram(t, "verify", path, "--json").wantStatus(0).record()
		for _, field := range []string{"position", "result", "plies_at_most"} {
			if proved[field] == nil || proved[field] != verified[field] || proved["result"] != c.result {
				t.Errorf("%v: proved %v, verified %v", c.args, proved, verified)
			}
		}
	}
}

func TestProvePipesIntoVerify(t *testing.T) {
	text := runProgram(t, "prove", "start", "--out", "-").wantStatus(0).stdout
	call{stdin: text}.run(t, "verify").wantStatus(0).wantStdout("Verified: X wins in at most 43 plies, under original rules.")
}

func TestProveLeavesNoFileWithoutAProof(t *testing.T) {
	dir := t.TempDir()
	args := []string{"prove", "start", "--rules", "standard", "--out", filepath.Join(dir, "proof.cert")}
	for _, limit := range [][]string{{"--nodes", "1000"}, {"--time", "10ms"}} {
		runProgram(t, append(append(limit, "--json"), args...)...).wantStatus(0).wantStdout(`"result":"unknown"`).wantStderr("no certificate was written")
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	call{ctx: interrupted}.run(t, args...).wantStatus(130)
	runProgram(t, append(args, "--guide", drawCertificate)...).wantStatus(1).wantStderr("proves a draw")
	runProgram(t, append(args, "--guide", openingCertificate)...).wantStatus(1).wantStderr("is for original rules")
	runProgram(t, append(args, "--guide", "centre")...).wantStatus(1).wantStderr("shut under standard rules")
	runProgram(t, append(args, "--guide", "corner")...).wantStatus(1).wantStderr("--guide takes centre or a certificate")
	runProgram(t, "prove", "start").wantStatus(2).wantStderr("--out")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestAnInterruptedProveSaysWhatHappened(t *testing.T) {
	dir := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	go func() {
		for started := false; !started && ctx.Err() == nil; time.Sleep(time.Millisecond) {
			parts, _ := os.ReadDir(dir)
			started = len(parts) > 0
		}
		interrupt()
	}()
	call{ctx: ctx}.run(t, "prove", "start", "--rules", "standard", "--threads", "1", "--out", filepath.Join(dir, "proof.cert")).
		wantStatus(130).wantStdout("Not proved").wantStderr("interrupted", "no certificate was written")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestVerifyGoesOnAfterABadFile(t *testing.T) {
	bad := tempFile(t, "bad.cert", "uttt-certificate 1\n")
	runProgram(t, "verify", bad, drawCertificate).wantStatus(1).wantStderr("bad.cert: line 2: the file is cut short").wantStdout("Verified: a draw")
}

func TestStoreImportsOnlyAVerifiedCertificate(t *testing.T) {
	text, err := os.ReadFile(drawCertificate)
	if err != nil {
		t.Fatal(err)
	}
	position := strings.TrimPrefix(strings.Split(string(text), "\n")[1], "position ")
	shared := call{env: map[string]string{"UTTT_STORE": filepath.Join(t.TempDir(), "store")}}
	shared.run(t, "store", "import", tempFile(t, "cut.cert", string(text[:len(text)-20]))).wantStatus(1).wantStderr("nothing was imported", "cut.cert: line ")
	shared.run(t, "eval", position, "--json", "--nodes", "1").wantStdout(`"result":"unknown"`)
	shared.run(t, "store", "import", drawCertificate, openingCertificate).wantStatus(0)
	shared.run(t, "store", "check").wantStatus(0)
	if got := shared.run(t, "eval", position, "--json", "--nodes", "1").record(); got["result"] != "draw" {
		t.Errorf("after the import: %v", got)
	}
}

func TestFollowingEvalFromTheStartWins(t *testing.T) {
	if testing.Short() {
		t.Skip("eight whole games")
	}
	random := rand.New(rand.NewPCG(29, 43))
	for round := range 8 {
		p, deadline := game.Start([]game.Rules{game.Original, game.OriginalBoth}[round%2]), 43.0
		for p.Status() == game.Ongoing {
			args := []string{"eval", notation.FormatPosition(p), "--json", "--no-store", "--threads", "1", "--hash", "4MiB"}
			if round >= 4 {
				args = append(args, "--nodes", "3000")
			}
			answer := runProgram(t, args...).wantStatus(0).record()
			plies, ok := answer["plies"].(float64)
			if !ok {
				plies, ok = answer["plies_at_most"].(float64)
			}
			if !ok || answer["result"] != [...]string{"win", "loss"}[p.ToMove()] {
				t.Fatalf("it lost sight of the win: %v", answer)
			}
			deadline = min(deadline, float64(p.Ply())+plies)
			moves, _, err := notation.ParseMoves(p, answer["best"].(string), notation.Native)
			if err != nil {
				t.Fatal(err)
			}
			if p.ToMove() == game.O && round%4 < 2 {
				moves = p.Moves()
			}
			p.Play(moves[random.IntN(len(moves))])
		}
		if p.Status() != game.XWon || float64(p.Ply()) > deadline {
			t.Errorf("promised ply %v, and ended in %s", deadline, notation.FormatPosition(p))
		}
	}
}

func TestProveKeepsItsInput(t *testing.T) {
	file := tempFile(t, "position.txt", winToProve)
	runProgram(t, "prove", file, "--out", file).wantStatus(exitUsage).wantStderr("would replace the input")
}
