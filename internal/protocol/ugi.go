package protocol

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

// mostWaiting bounds the commands that are read ahead during a search.
const mostWaiting = 1024

// ugiSession is the state of one conversation. Nothing that a search reads changes while it runs.
type ugiSession struct {
	ugiOptions
	searcher Searcher
	// ready is set from the first "isready" or "go", before which the table takes no memory.
	ready    bool
	position game.Position
	// positionRefused keeps a search from answering for the position before a bad one.
	positionRefused bool
	// search is nil between searches.
	search *ugiSearch
	// waiting holds commands that are read and not yet carried out.
	waiting []ugiCommand

	output  io.Writer
	writing sync.Mutex
}

// ugiCommand is a line of input, or the reason that it could not be read.
type ugiCommand struct {
	verb string
	args []string
	err  error
}

// ServeUGI answers commands until "quit" or the end of the input. Commands take
// effect in order, so a script may send them all without waiting for answers.
func (e Engine) ServeUGI(ctx context.Context, input io.Reader, output io.Writer) error {
	searcher, err := e.Open(e.Threads, e.HashBytes)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	s := &ugiSession{ugiOptions: ugiOptions{Engine: e, multiPV: 1}, searcher: searcher, position: game.Start(e.Rules), output: output}
	defer func() {
		cancel()
		s.endSearch()
		s.searcher.Close()
	}()
	commands := readCommands(ctx, input)
	for ctx.Err() == nil {
		switch {
		case len(s.waiting) > 0 && s.canRun(s.waiting[0]):
			command := s.waiting[0]
			if s.waiting = s.waiting[1:]; command.verb == "quit" {
				return nil
			}
			if err := s.run(ctx, command); err != nil {
				s.sayError(err)
			}
		case commands == nil && (s.search == nil || s.search.endless()):
			return nil
		default:
			commands = s.wait(ctx, commands)
		}
	}
	return ctx.Err()
}

func readCommands(ctx context.Context, input io.Reader) <-chan ugiCommand {
	commands := make(chan ugiCommand)
	go func() {
		defer close(commands)
		for line, err := range textio.Lines(input) {
			verb, args := firstWord(line.Text)
			if verb == "" && err == nil {
				continue
			}
			select {
			case commands <- ugiCommand{strings.ToLower(verb), args, err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return commands
}

// wait returns once a command arrives or the search ends. It gives the channel
// back, or nil if the input has ended.
func (s *ugiSession) wait(ctx context.Context, commands <-chan ugiCommand) <-chan ugiCommand {
	var searched <-chan struct{}
	if s.search != nil {
		searched = s.search.done
	}
	incoming := commands
	if len(s.waiting) >= mostWaiting {
		incoming = nil
	}
	select {
	case command, open := <-incoming:
		if !open {
			return nil
		}
		if command.verb == "stop" || command.verb == "quit" {
			s.endSearch()
		}
		s.waiting = append(s.waiting, command)
	case <-searched:
		s.endSearch()
	case <-ctx.Done():
	}
	return commands
}

// canRun holds back a command that would cut short a search that has a limit.
func (s *ugiSession) canRun(c ugiCommand) bool {
	return s.search == nil || s.search.endless() || !c.changesState()
}

func (c ugiCommand) changesState() bool {
	switch c.verb {
	case "go", "position", "setoption", "uginewgame", "ucinewgame":
		return true
	}
	return false
}

func (s *ugiSession) run(ctx context.Context, c ugiCommand) error {
	if c.err != nil {
		return c.err
	}
	if c.changesState() {
		s.endSearch()
	}
	switch c.verb {
	case "ugi", "uci":
		s.say("id name %s", s.Name)
		s.say("id author the uttt-analyze contributors")
		s.listOptions()
		s.say("%sok", c.verb)
	case "isready":
		s.getReady()
		s.say("readyok")
	case "uginewgame", "ucinewgame":
		s.searcher.Clear()
		s.resetPosition()
	case "setoption":
		return s.setOption(c.args)
	case "position":
		return s.setPosition(c.args)
	case "go":
		s.startSearch(ctx, c.args)
	case "stop":
		s.endSearch()
	case "ponderhit":
		s.ponderHit()
	case "query":
		s.answerQuery(c.args)
	case "debug": // A part of the protocol, with nothing to switch on here.
	default:
		return fmt.Errorf("unknown command %.40q: use ugi, isready, setoption, uginewgame, position, go, ponderhit, stop, query or quit", c.verb)
	}
	return nil
}

// getReady takes the table's memory, so that no move's time goes on page faults.
func (s *ugiSession) getReady() {
	if !s.ready {
		s.ready = true
		s.searcher.Warm()
	}
}

// say writes one line. Whoever owns the output ends the context if it fails.
func (s *ugiSession) say(format string, args ...any) {
	s.writing.Lock()
	defer s.writing.Unlock()
	fmt.Fprintf(s.output, format+"\n", args...)
}

func (s *ugiSession) sayError(err error) {
	s.say("info string error: %s", render.Safe(err.Error()))
}
