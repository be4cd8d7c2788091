//go:build linux || darwin

package atomicfile

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPipeIsWrittenInPlace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	check(t, syscall.Mkfifo(path, 0o600))
	written := make(chan error)
	go func() { written <- writeText(path, "through") }()
	wantContent(t, path, "through")
	check(t, <-written)
	if info, err := os.Stat(path); err != nil || info.Mode().Type() != os.ModeNamedPipe {
		t.Errorf("got %v, %v", info, err)
	}
}
