package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// stdinName stands for standard input among file names.
const stdinName = "-"

// input is a position or game, and where it came from.
type input struct {
	notation.Item
	// file is empty for words of the command line.
	file string
}

// place returns "games.txt:12: " for the start of a message.
func (i *input) place() string { return placeOf(i.file, i.Line) }

func placeOf(file string, line int) string {
	if file == stdinName {
		file = "stdin"
	}
	switch {
	case file == "":
		return ""
	case line == 0:
		return file + ": "
	}
	return fmt.Sprintf("%s:%d: ", file, line)
}

func (s *settings) notationOptions() notation.Options {
	options := notation.Options{Notation: s.notation, DefaultRules: s.rules}
	if s.rulesGiven {
		options.Rules = &s.rules
	}
	return options
}

// fileNames returns the arguments as names for openFile: with none, standard input.
func (in *invocation) fileNames() []string {
	if len(in.args) == 0 {
		return []string{stdinName}
	}
	return in.args
}

// openFile opens a file of input, or standard input for "-".
func (in *invocation) openFile(name string) (io.ReadCloser, error) {
	if name == stdinName {
		if in.interactive {
			in.noteOnce("Reading standard input. End it with Ctrl-D (on Windows, Ctrl-Z and Enter).")
		}
		return io.NopCloser(in.stdin), nil
	}
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		return nil, fmt.Errorf("cannot read %s: it is a directory", name)
	}
	file, err := os.Open(name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", name, pathErr.Err)
	}
	return file, err
}

// pathShape matches a word with an extension, or with a slash and a run of
// letters that no notation has.
var pathShape = regexp.MustCompile(`(?i)[^.]\.[a-np-wyz][a-z]{2,4}$|[a-np-wyz]{3}.*/|/.*[a-np-wyz]{3}`)

// argumentsAreFiles tells file names from the words of a position. A position
// wins over a file of the same name, which can be given as ./start.
func (in *invocation) argumentsAreFiles(parseErr error) bool {
	if parseErr == nil {
		return false
	}
	missing := func(word string) bool {
		_, err := os.Stat(word)
		return err != nil && word != stdinName
	}
	return !slices.ContainsFunc(in.args, missing) || slices.ContainsFunc(in.args, looksLikePath)
}

// looksLikePath lets a mistyped file name be reported as one, not as a broken position.
func looksLikePath(word string) bool {
	const boards = 9
	return pathShape.MatchString(word) && strings.Count(word, "/") < boards-1 && !strings.ContainsAny(word, " \n?;")
}

// inputs yields what the arguments stand for: one position or game in words, or
// all that are in files or on standard input. It shows notes and warnings. A
// broken input has Err set, with its place in the text; so has a file that cannot
// be read or holds nothing. It stops when the invocation's context ends.
func (in *invocation) inputs() iter.Seq[input] {
	return func(yield func(input) bool) {
		if len(in.args) > 1 || len(in.args) == 1 && in.args[0] != stdinName {
			item, err := notation.Parse(strings.Join(in.args, " "), in.notationOptions())
			if !in.argumentsAreFiles(err) {
				item.Err = err
				yield(in.announce(input{Item: item}))
				return
			}
		}
		for _, name := range in.fileNames() {
			if !in.readFile(name, yield) {
				return
			}
		}
	}
}

func (in *invocation) readFile(name string, yield func(input) bool) bool {
	file, err := in.openFile(name)
	if err != nil {
		return yield(input{Item: notation.Item{Err: err}, file: name})
	}
	defer file.Close()
	empty := true
	reader := batch.Reader{Notation: in.notationOptions(), Column: batch.PositionColumn}
	for item := range reader.Items(file) {
		empty = false
		if in.ctx.Err() != nil || !yield(in.announce(input{Item: item, file: name})) {
			return false
		}
	}
	if empty && in.ctx.Err() == nil {
		return yield(in.announce(input{Item: notation.Item{Err: errors.New("there is no position or game in it")}, file: name}))
	}
	return in.ctx.Err() == nil
}

// announce shows the notes and warnings of an input, and puts its place in its error.
func (in *invocation) announce(i input) input {
	for _, note := range i.Notes {
		in.noteOnce("note: " + note)
	}
	for _, warning := range i.Warnings {
		in.warnf("%s%s", i.place(), warning)
	}
	if i.Err != nil {
		i.Err = fmt.Errorf("%s%w", i.place(), i.Err)
	}
	return i
}

func (in *invocation) noteOnce(note string) {
	if _, shown := in.noted.LoadOrStore(note, true); !shown {
		in.notef("%s", note)
	}
}

// eachInput answers every input. A broken one is reported, and the rest go on.
func (in *invocation) eachInput(answer func(input) error) error {
	var failure error
	for i := range in.inputs() {
		err := i.Err
		if err == nil {
			err = answer(i)
		}
		switch {
		case in.ctx.Err() != nil:
			return failure
		case errors.As(err, new(usageError)):
			return err
		case err != nil:
			in.reportError(err)
			failure = errReported
		}
	}
	return failure
}

// soleInput is for commands that work on exactly one position.
func (in *invocation) soleInput() (input, error) {
	var found []input
	for i := range in.inputs() {
		if i.Err != nil {
			return input{}, i.Err
		}
		if found = append(found, i); len(found) > 1 {
			return input{}, fmt.Errorf("%sthis is a second position, and only one can be taken", i.place())
		}
	}
	if err := in.ctx.Err(); err != nil {
		return input{}, err
	}
	return found[0], nil
}

// isOneOf reports whether writing to a path would replace one of the named files.
func isOneOf(path string, names ...string) bool {
	output, err := os.Stat(path)
	return err == nil && output.Mode().IsRegular() && slices.ContainsFunc(names, func(name string) bool {
		other, err := os.Stat(name)
		return err == nil && os.SameFile(other, output)
	})
}
