package main

import (
	"context"
	"errors"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

const partialSuffix = ".partial"

func outFlag() cli.Flag {
	return &cli.StringFlag{Name: "out", Usage: "write the answers to `FILE`, which appears only when it is whole; .tsv, .csv, .json and .jsonl choose the format"}
}

// answerFormat lets the name of --out choose the format, unless a flag does.
func (in *invocation) answerFormat() string {
	if in.flags.IsSet("format") || in.json() {
		return in.format
	}
	return batch.FormatOf(in.flags.String("out"))
}

// writeAnswers gives fill standard output, or the file of --out. What an
// interrupted run has written is kept beside that file, never under its name.
func (in *invocation) writeAnswers(fill func(io.Writer) error) error {
	path := in.flags.String("out")
	switch {
	case !in.flags.IsSet("out") || path == stdinName:
		return fill(in.stdout)
	case path == "":
		return usageErrorf("--out must name a file")
	case isOneOf(path, in.args...):
		return usageErrorf("--out %s would replace the input", path)
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	switch err = fill(file); {
	case err == nil:
		return file.Commit()
	case errors.Is(err, context.Canceled), errors.As(err, new(incompleteError)):
		kept, keepErr := file.CommitBeside(partialSuffix)
		if keepErr != nil {
			return keepErr
		}
		in.notef("The answers so far are in %s.", kept)
	}
	return err
}

// incompleteError is a failure after which the answers so far are worth keeping.
type incompleteError struct{ error }
