package interrupt

import (
	"bytes"
	"context"
	"io"
	"sync"
	"time"
)

// Reader returns a reader that stops waiting for source when the context ends,
// and then fails with its error. It leaves source alone until it is first read.
func Reader(ctx context.Context, source io.Reader) io.Reader {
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

// timeToWrite is how long a write may still take once the context has ended.
const timeToWrite = time.Second

// Writer returns a writer that gives up on a reader who has stopped reading.
// Writing goes on after the context ends, as there are results to print, but a
// write that then blocks fails with the context's error, as do all after it.
// It is not safe for concurrent use.
func Writer(ctx context.Context, to io.Writer) io.Writer { return &impatientWriter{ctx: ctx, to: to} }

type impatientWriter struct {
	ctx   context.Context
	to    io.Writer
	stuck bool
}

func (w *impatientWriter) Write(data []byte) (int, error) {
	if w.stuck {
		return 0, w.ctx.Err()
	}
	type outcome struct {
		n   int
		err error
	}
	// The write may outlive this call, after which data is the caller's again.
	own, written := bytes.Clone(data), make(chan outcome, 1)
	go func() {
		n, err := w.to.Write(own)
		written <- outcome{n, err}
	}()
	select {
	case o := <-written:
		return o.n, o.err
	case <-w.ctx.Done():
	}
	select {
	case o := <-written:
		return o.n, o.err
	case <-time.After(timeToWrite):
		w.stuck = true
		return 0, w.ctx.Err()
	}
}
