package play

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"golang.org/x/term"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/interrupt"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

const prompt = "> "

// lines prompts for each line of the input. One that cannot be read comes as an
// error, and Ctrl-C in the line editor as interrupt.ErrKey.
func (s *Session) lines(input io.Reader) iter.Seq2[string, error] {
	if s.Terminal != nil {
		return editedLines(s.Terminal, input, s.Output)
	}
	return func(yield func(string, error) bool) {
		fmt.Fprint(s.Output, prompt)
		for line, err := range textio.Lines(input) {
			if !s.Interactive {
				s.say("%s", render.Safe(line.Text))
			}
			if !yield(line.Text, err) {
				return
			}
			fmt.Fprint(s.Output, prompt)
		}
		s.say("")
	}
}

// editedLines gives line editing and history. The terminal is raw only while a
// line is typed, so that Ctrl-C is still a signal while the engine thinks.
func editedLines(terminal *os.File, input io.Reader, output io.Writer) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		keys := &keyboard{Reader: input, Writer: output}
		editor := term.NewTerminal(keys, prompt)
		for {
			line, err := readRaw(int(terminal.Fd()), editor)
			if err != nil {
				fmt.Fprintln(output)
				if keys.interrupted {
					yield("", interrupt.ErrKey)
				} else if !errors.Is(err, io.EOF) {
					yield("", err)
				}
				return
			}
			if !yield(line, nil) {
				return
			}
		}
	}
}

func readRaw(terminal int, editor *term.Terminal) (string, error) {
	cooked, err := term.MakeRaw(terminal)
	if err != nil {
		return "", err
	}
	defer term.Restore(terminal, cooked) //nolint:errcheck // It fails only if the terminal has gone.
	if width, height, err := term.GetSize(terminal); err == nil && width > 0 {
		_ = editor.SetSize(width, height) // A failed write shows at the next one.
	}
	return editor.ReadLine()
}

// keyboard notes Ctrl-C, which the editor does not tell from Ctrl-D.
type keyboard struct {
	io.Reader
	io.Writer
	interrupted bool
}

func (k *keyboard) Read(data []byte) (int, error) {
	const controlC = 3
	n, err := k.Reader.Read(data)
	k.interrupted = k.interrupted || bytes.IndexByte(data[:n], controlC) >= 0
	return n, err
}
