package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
)

// MaxLine is the most bytes that a line may have.
const MaxLine = 1 << 20

// maxSkipped bounds the search for the end of a long line, which may have none.
const maxSkipped = 32 * MaxLine

var (
	// errLongLine reports one line over MaxLine. The lines after it can still be read.
	errLongLine = errors.New("the line is longer than the limit of 1 MiB")

	errEndlessLine = errors.New("the line is longer than the limit of 1 MiB and has no end in 32 MiB, so the rest of the file was not read")
)

// Line is a line of text without its line end. Number counts from 1.
type Line struct {
	Number int
	Text   string
}

// Lines decodes r as NewReader does and yields each line as it arrives. An
// error comes with its line's number, and ends the lines unless that line was only too long.
func Lines(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		text := bufio.NewReader(NewReader(r))
		var buffer []byte
		for number := 1; ; number++ {
			var err error
			buffer, err = appendLine(buffer[:0], text)
			content := bytes.TrimSuffix(buffer, []byte{'\n'})
			switch {
			case len(content) > MaxLine:
				if err = skipLine(text, err); !errors.Is(err, errEndlessLine) && !yield(Line{Number: number}, errLongLine) {
					return
				}
			case len(buffer) > 0 && (err == nil || errors.Is(err, io.EOF)):
				if !yield(Line{number, string(content)}, nil) {
					return
				}
			}
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(Line{Number: number}, err)
				}
				return
			}
		}
	}
}

// appendLine stops early, with bufio.ErrBufferFull, once the line is over the limit.
func appendLine(line []byte, r *bufio.Reader) ([]byte, error) {
	for {
		part, err := r.ReadSlice('\n')
		line = append(line, part...)
		if !errors.Is(err, bufio.ErrBufferFull) || len(line) > MaxLine {
			return line, err
		}
	}
}

// skipLine drops what is left of a line that appendLine left with err.
func skipLine(r *bufio.Reader, err error) error {
	for skipped := MaxLine; errors.Is(err, bufio.ErrBufferFull); skipped += r.Size() {
		if skipped > maxSkipped {
			return errEndlessLine
		}
		_, err = r.ReadSlice('\n')
	}
	return err
}
