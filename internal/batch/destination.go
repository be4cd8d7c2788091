package batch

import (
	"context"
	"errors"
	"io"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

// partialSuffix ends the name of the file that holds an unfinished run's answers.
const partialSuffix = ".partial"

// ErrReported is a failure that has already been described to the user.
var ErrReported = errors.New("failed")

// IncompleteError is a failure after which the answers so far are worth keeping.
type IncompleteError struct{ Cause error }

func (e IncompleteError) Error() string { return e.Cause.Error() }
func (e IncompleteError) Unwrap() error { return e.Cause }

// Destination is where a command's answers and messages go.
type Destination struct {
	// Path names a file for the answers. Without one, they go to Stdout.
	Path   string
	Stdout io.Writer
	// Note and Report show a remark and an error.
	Note   func(string)
	Report func(error)
	// Show, if not nil, keeps a line of progress up to date until it is stopped.
	Show func(text func() string) (stop func())
}

// Write has fill write the answers. What an interrupted run has written is kept
// beside the file, never under its name.
func (d Destination) Write(fill func(io.Writer) error) error {
	if d.Path == "" {
		return fill(d.Stdout)
	}
	file, err := atomicfile.Create(d.Path)
	if err != nil {
		return err
	}
	defer file.Discard()
	switch err = fill(file); {
	case err == nil:
		return file.Commit()
	case errors.Is(err, context.Canceled), errors.As(err, new(IncompleteError)):
		kept, keepErr := file.CommitBeside(partialSuffix)
		if keepErr != nil {
			return keepErr
		}
		d.Note("The answers so far are in " + kept + ".")
	}
	return err
}
