// Package play runs a game between a person at a terminal and the engine.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/interrupt"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Session is one game. Fill in the exported fields and call Run.
type Session struct {
	// Game holds the start and the moves made so far.
	Game     notation.Game
	Person   game.Side
	Opponent Opponent
	// Notation is the one that moves are typed and shown in.
	Notation notation.Notation
	Output   io.Writer
	Style    render.Style
	// Interactive says that the input is typed: its line ends show by themselves,
	// and the last moves of a finished game can still be taken back.
	Interactive bool
	// Terminal, if not nil, is where the input is typed and the output shown. Lines can then be edited.
	Terminal *os.File
	// File is rewritten after every change.
	File File

	resigned bool
	// changed is set once there is something to save, and saveErr tells how that last went.
	changed bool
	saveErr error
}

var errQuit = errors.New("quit")

// Run plays until the game is over, the person quits, the input ends or ctx
// does. It fails if the game could not be saved.
func (s *Session) Run(ctx context.Context, input io.Reader) error {
	p := s.position()
	s.say("You are %s under %s rules, against strength %d of %d. Type a move such as %s, or help.",
		render.SideName(s.Person), p.Rules(), s.Opponent.Strength, FullStrength, s.exampleMove())
	if s.File.own != nil {
		s.say("The game goes on in %s, which is rewritten after every move.", render.Safe(s.File.path))
	}
	s.advance(ctx)
	stopped := s.converse(ctx, input)
	return cmp.Or(s.finish(), stopped)
}

// converse fails only with interrupt.ErrKey.
func (s *Session) converse(ctx context.Context, input io.Reader) error {
	done := func() bool { return ctx.Err() != nil || s.over() && !s.Interactive }
	if done() {
		return nil
	}
	for line, err := range s.lines(input) {
		if err == nil && ctx.Err() == nil {
			err = s.obey(ctx, strings.TrimSpace(line))
		}
		switch {
		case errors.Is(err, interrupt.ErrKey):
			return err
		case errors.Is(err, errQuit):
			return nil
		case errors.Is(err, context.Canceled):
			s.say("")
		case err != nil:
			s.say("%s", s.Style.Bad(render.Safe(err.Error())))
		}
		if done() {
			break
		}
	}
	return nil
}

func (s *Session) position() game.Position { return s.Game.Position() }

func (s *Session) status() game.Status {
	if s.resigned {
		return game.WonBy(s.Person.Other())
	}
	p := s.position()
	return p.Status()
}

func (s *Session) over() bool { return s.status() != game.Ongoing }

func (s *Session) play(move game.Move) {
	s.Game.Plies = append(s.Game.Plies, notation.Ply{Move: move})
	s.autosave()
}

// advance lets the engine move if it is its turn, and shows where the game stands.
func (s *Session) advance(ctx context.Context) {
	p, news := s.position(), ""
	if !s.over() && p.ToMove() != s.Person {
		move := s.Opponent.Move(ctx, p)
		if move == game.NoMove {
			return
		}
		s.play(move)
		news = fmt.Sprintf("The engine plays %s. ", s.Style.Bold(s.Notation.FormatMove(p, move)))
	}
	s.showBoard(nil)
	s.say("%s%s", news, s.standing())
}

func (s *Session) showBoard(best []game.Move) {
	last := s.Game.Moves()[max(len(s.Game.Plies)-1, 0):]
	fmt.Fprint(s.Output, "\n", render.Board(s.position(), render.Highlights{Best: best, Played: last}, s.Style))
}

func (s *Session) standing() string {
	text := "The engine wins."
	switch s.status() {
	case game.Ongoing:
		return render.Turn(s.position()) + "."
	case game.Drawn:
		text = "The game is drawn."
	case game.WonBy(s.Person):
		text = "You win."
	default:
	}
	if s.Interactive {
		text += " Press Enter to leave, or type undo."
	}
	return text
}

func (s *Session) exampleMove() string {
	p := s.position()
	if moves := p.Moves(); len(moves) > 0 && p.ToMove() == s.Person {
		return s.Notation.FormatMove(p, moves[len(moves)/2])
	}
	return s.Notation.FormatMove(game.Start(p.Rules()), game.NewMove(4, 2))
}

func (s *Session) say(format string, args ...any) { fmt.Fprintf(s.Output, format+"\n", args...) }
