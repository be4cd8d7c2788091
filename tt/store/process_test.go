package store

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// asWriter, set in the environment, turns the test binary into runWriter.
const asWriter = "UTTT_TEST_AS_STORE_WRITER"

func TestMain(m *testing.M) {
	if os.Getenv(asWriter) == "" {
		os.Exit(m.Run())
	}
	from, _ := strconv.Atoi(os.Args[2])
	to, _ := strconv.Atoi(os.Args[3])
	runWriter(os.Args[1], from, to)
}

const writerBatch = 50

// runWriter saves samples and compacts over and over, so that a kill may fall in
// any step. It prints how far it has got once another process could see that.
func runWriter(dir string, from, to int) {
	s, err := Open(dir, Options{Warn: func(err error) { log.Print(err) }})
	if err != nil {
		log.Fatal(err)
	}
	for ; from < to; from += writerBatch {
		for _, entry := range samples(from, from+writerBatch) {
			s.SaveProof(entry.Position, entry.Proof)
			if _, found := s.Proof(entry.Position); !found {
				log.Fatal("a saved proof is out of sight")
			}
		}
		// The write must come by itself, with no call that asks for it.
		for s.hasUnsent() && !s.unwritable.Load() {
			time.Sleep(time.Millisecond)
		}
		if !s.hasUnsent() {
			fmt.Println(from + writerBatch)
		}
		if _, err := s.Compact(context.Background()); err != nil {
			log.Print(err)
		}
	}
	_ = s.Close()
}

// writer returns the process of runWriter, after any words that launch it.
func writer(t *testing.T, dir string, from, to int, launcher ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	words := slices.Concat(launcher, []string{self, dir, strconv.Itoa(from), strconv.Itoa(to)})
	process := exec.CommandContext(t.Context(), words[0], words[1:]...)
	process.Env = append(os.Environ(), asWriter+"=1")
	process.Stderr = new(strings.Builder)
	return process
}

func TestKillsLoseNothingThatWasWritten(t *testing.T) {
	dir, random, written := t.TempDir(), rand.New(rand.NewPCG(6, 4)), 0
	for range scaled(6, 100) {
		process := writer(t, dir, written, 1<<30)
		progress, err := process.StdoutPipe()
		must(t, err)
		must(t, process.Start())
		lines := bufio.NewScanner(progress)
		if !lines.Scan() {
			t.Fatal(process.Wait(), process.Stderr)
		}
		time.Sleep(time.Duration(random.IntN(80_000)) * time.Microsecond)
		must(t, process.Process.Kill())
		for more := true; more; more = lines.Scan() {
			written, _ = strconv.Atoi(lines.Text())
		}
		_ = process.Wait()

		f := open(t, dir)
		f.wantAll(samples(0, written))
		f.count(samples(written, written+2*writerBatch))
		// Only an append can be left half done.
		if _, damage := f.check(); len(damage) > 0 && strings.HasPrefix(damage[0].File, segmentPrefix) {
			t.Fatalf("damage: %v", damage)
		}
		must(t, f.Close())
	}
	open(t, dir).compact()
	if left, _ := list(dir, scratchPrefix); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestEightProcessesAtOnceLoseNothing(t *testing.T) {
	dir, share := t.TempDir(), scaled(2, 10)*writerBatch
	var processes []*exec.Cmd
	for i := range 8 {
		processes = append(processes, writer(t, dir, i*share, (i+1)*share))
		must(t, processes[i].Start())
	}
	for _, process := range processes {
		if err := process.Wait(); err != nil || fmt.Sprint(process.Stderr) != "" {
			t.Errorf("%v: %s", err, process.Stderr)
		}
	}
	f := open(t, dir)
	f.wantAll(samples(0, 8*share))
	f.wantSound()
	f.finish()
}
