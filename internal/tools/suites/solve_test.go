//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
)

func TestOnlyAPeersOwnCrashCountsAsNotFinished(t *testing.T) {
	for script, want := range map[string]struct {
		settled int
		fails   bool
	}{
		"echo result=True time=0.5s mid=7":                   {settled: 1},
		"echo \"thread 'main' panicked at x\" >&2; exit 101": {},
		"echo no such flag >&2; exit 1":                      {fails: true},
	} {
		b := benchmark{peer: filepath.Join(t.TempDir(), "peer"), otherLimit: time.Minute}
		if err := os.WriteFile(b.peer, []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
		got, err := b.solveWithPeer(t.Context(), cases.Load("speed/standard-34")[0], 0)
		if got.settled != want.settled || (err != nil) != want.fails {
			t.Errorf("%s: %+v, %v", script, got, err)
		}
	}
}
