//go:build linux || darwin

package atomicfile

import (
	"fmt"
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

func TestFileBehindADescriptorIsAddedTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	check(t, writeText(path, "old "))
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	check(t, err)
	defer log.Close()
	check(t, writeText(fmt.Sprintf("/dev/fd/%d", log.Fd()), "new"))
	wantContent(t, path, "old new")
}
