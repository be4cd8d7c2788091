package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

// timeToExit is how long a program gets to end by itself.
const timeToExit = 200 * time.Millisecond

// process is another program, which is trusted with nothing: its output is read
// only while an answer is due, and in bounded memory.
type process struct {
	command     *exec.Cmd
	input       io.WriteCloser
	nextLine    func() (textio.Line, error, bool)
	stopReading func()
	complaints  tail
	exited      chan struct{}
	// kill ends the program and its children, and fails any read or write under way.
	kill func()
}

func startProcess(words []string) (*process, error) {
	// The pipe of exec.Cmd would be closed on exit, with the last answer unread.
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childOutput.Close()
	p := &process{command: exec.Command(words[0], words[1:]...), exited: make(chan struct{})} //nolint:gosec,noctx // Running the user's command is the point, and kill ends it.
	p.command.Stdout, p.command.Stderr, p.command.WaitDelay = childOutput, &p.complaints, timeToExit
	isolate(p.command)
	if p.input, err = p.command.StdinPipe(); err == nil {
		err = p.command.Start()
	}
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}
	p.nextLine, p.stopReading = iter.Pull2(textio.Lines(output))
	p.kill = sync.OnceFunc(func() {
		killTree(p.command.Process)
		_, _ = p.input.Close(), output.Close()
	})
	go func() {
		_ = p.command.Wait() // ProcessState tells how it went.
		close(p.exited)
	}()
	return p, nil
}

// ask sends lines of text, and returns the first line of output that isAnswer
// accepts. If ctx ends first, the program is killed.
func (p *process) ask(ctx context.Context, text string, isAnswer func(line string) bool) (string, error) {
	defer context.AfterFunc(ctx, p.kill)()
	// A program that has stopped reading is judged by what it writes.
	_, _ = io.WriteString(p.input, text+"\n")
	for {
		line, err, ok := p.nextLine()
		switch {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case err != nil:
			return "", fmt.Errorf("cannot read its output: %w", err)
		case !ok:
			return "", p.whySilent()
		case isAnswer(line.Text):
			return line.Text, nil
		}
	}
}

// whySilent explains the end of the output.
func (p *process) whySilent() error {
	if !p.exitsSoon() {
		return errors.New("it closed its output")
	}
	if complaint := p.complaints.lastLine(); complaint != "" {
		return fmt.Errorf("it ended (%s) after saying %.200q", p.command.ProcessState, complaint)
	}
	return fmt.Errorf("it ended (%s)", p.command.ProcessState)
}

func (p *process) exitsSoon() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(timeToExit):
		return false
	}
}

// end sends a farewell and the end of the input, then kills whatever is left.
func (p *process) end(farewell string) {
	go func() {
		_, _ = io.WriteString(p.input, farewell)
		_ = p.input.Close()
	}()
	p.exitsSoon()
	p.kill()
	<-p.exited
	p.stopReading()
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 1024
	*t = append(*t, data...)
	if extra := len(*t) - kept; extra > 0 {
		*t = append((*t)[:0], (*t)[extra:]...)
	}
	return len(data), nil
}

func (t *tail) lastLine() string {
	text := strings.TrimSpace(string(*t))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
