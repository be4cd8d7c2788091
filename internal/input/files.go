package input

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"sync/atomic"
)

// Stdin stands for standard input among file names.
const Stdin = "-"

// Names returns arguments as the names of files: with none, standard input.
func Names(args []string) []string {
	if len(args) == 0 {
		return []string{Stdin}
	}
	return args
}

// Files yields the positions and games of the files. One that cannot be read, or
// holds nothing, is a broken item.
func (r *Reader) Files(ctx context.Context, names ...string) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		r.bytesInAll.Store(sizeOfAll(names))
		for _, name := range names {
			if !r.readFile(ctx, name, yield) {
				return
			}
		}
	}
}

func (r *Reader) readFile(ctx context.Context, name string, yield func(Item) bool) bool {
	file, err := r.Open(name)
	if failure, ok := errors.AsType[*openError](err); ok {
		return yield(broken(failure.name, err))
	}
	defer file.Close()
	_, regular := regularSize(name)
	return r.readText(ctx, name, countingReader{file, &r.bytesRead}, r.Batch && !regular, yield)
}

type openError struct {
	name  string
	cause error
}

func (e *openError) Error() string { return "cannot read " + e.name + ": " + e.cause.Error() }
func (e *openError) Unwrap() error { return e.cause }

// Open opens a file of any kind, or standard input. Its error names the file.
func (r *Reader) Open(name string) (io.ReadCloser, error) {
	if name == Stdin {
		return io.NopCloser(r.OpenStdin()), nil
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, &openError{name, errors.New("it is a directory")}
	}
	file, err := os.Open(name)
	if err == nil {
		return file, nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return nil, &openError{r.redact(name), err}
}

// Share returns how much of the files has been read, from 0 to 1. It is negative
// for a stream. It may be called while another goroutine reads.
func (r *Reader) Share() float64 {
	total := r.bytesInAll.Load()
	if total == 0 {
		return -1
	}
	return min(float64(r.bytesRead.Load())/float64(total), 1)
}

// sizeOfAll is 0 if one of the files is standard input.
func sizeOfAll(names []string) (total int64) {
	if slices.Contains(names, Stdin) {
		return 0
	}
	for _, name := range names {
		size, _ := regularSize(name)
		total += size
	}
	return total
}

func regularSize(name string) (size int64, regular bool) {
	if info, err := os.Stat(name); name != Stdin && err == nil && info.Mode().IsRegular() {
		return info.Size(), true
	}
	return 0, false
}

type countingReader struct {
	source io.Reader
	count  *atomic.Int64
}

func (c countingReader) Read(into []byte) (int, error) {
	n, err := c.source.Read(into)
	c.count.Add(int64(n))
	return n, err
}

// IsOneOf reports whether writing to a path would replace one of the named files.
func IsOneOf(path string, names ...string) bool {
	output, err := os.Stat(path)
	return err == nil && output.Mode().IsRegular() && slices.ContainsFunc(names, func(name string) bool {
		other, err := os.Stat(name)
		return err == nil && os.SameFile(other, output)
	})
}
