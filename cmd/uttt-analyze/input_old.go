package main

import (
	"io"
	"iter"

	"github.com/uttt-analyze/uttt-analyze/game"
	reading "github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// These serve the commands that do not yet call package input.

type input struct {
	notation.Item
	file string
}

type subject struct{ position game.Position }

func (i *input) place() string { return reading.Place(i.file, i.Line) }

func placeOf(file string, line int) string { return reading.Place(file, line) }

func isOneOf(path string, names ...string) bool { return reading.IsOneOf(path, names...) }

func (in *invocation) fileNames() []string { return reading.Names(in.args) }

func (in *invocation) openFile(name string) (io.ReadCloser, error) { return in.reader().Open(name) }

func oldInput(item inputItem) input {
	item.Err = item.Failure()
	return input{item.Item, item.File}
}

func (in *invocation) inputs() iter.Seq[input] {
	return func(yield func(input) bool) {
		in.items()(func(item inputItem) bool { return yield(oldInput(item)) })
	}
}

func (in *invocation) readFile(name string, yield func(input) bool) {
	in.reader().Files(in.ctx, name)(func(item inputItem) bool { return yield(oldInput(item)) })
}

func (in *invocation) soleInput() (input, error) {
	item, err := in.soleItem()
	return oldInput(item), err
}

func (in *invocation) subjectOf(i input) (subject, error) { return subject{i.Position()}, nil }
