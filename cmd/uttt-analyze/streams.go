package main

import (
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

// output is standard output. Its first failure is final, and stops the command,
// unless that has a file to finish.
type output struct {
	to        io.Writer
	onFailure func()
	// optional has a failure pass for success until the command is over.
	optional atomic.Bool

	mu  sync.Mutex
	err error
}

func (o *output) Write(data []byte) (n int, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err == nil {
		n, o.err = o.to.Write(data)
	}
	if o.err == nil || o.optional.Load() {
		return len(data), nil
	}
	o.onFailure()
	return n, o.err
}

func (o *output) failure() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)) {
		return true
	}
	return errors.Is(err, syscall.EPIPE) || errors.Is(err, io.ErrClosedPipe)
}

// createFile starts a file that the user asked for, which is dropped unless it is
// committed. The command then outlasts standard output.
func (in *invocation) createFile(path string) (*atomicfile.File, error) {
	file, err := atomicfile.Create(path)
	if err == nil {
		in.atExit(file.Discard)
		in.outlastOutput()
	}
	return file, err
}

// outlastOutput is for a command that has a file to write. If standard output
// fails, the context goes on, and writes to it are dropped with no error.
func (in *invocation) outlastOutput() { in.output.optional.Store(true) }
