package main

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
	"syscall"
)

// output is standard output. Its first failure is final, and stops the command.
type output struct {
	to        io.Writer
	onFailure func()

	mu  sync.Mutex
	err error
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	n, err := o.to.Write(data)
	if err != nil {
		o.err = err
		o.onFailure()
	}
	return n, err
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

// newInterruptibleReader returns a reader that stops waiting for source when the
// context ends. It leaves source alone until it is first read.
func newInterruptibleReader(ctx context.Context, source io.Reader) io.Reader {
	reader, writer := io.Pipe()
	return &lazyReader{Reader: reader, start: sync.OnceFunc(func() {
		context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
		go func() {
			_, err := io.Copy(writer, struct{ io.Reader }{source})
			writer.CloseWithError(err)
		}()
	})}
}

type lazyReader struct {
	io.Reader
	start func()
}

func (r *lazyReader) Read(data []byte) (int, error) {
	r.start()
	return r.Reader.Read(data)
}

type readerUntil struct {
	ctx    context.Context
	source io.Reader
}

func (r readerUntil) Read(data []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(data)
}
