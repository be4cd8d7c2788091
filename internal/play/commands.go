package play

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const help = `A move is the board and then the cell, each 1 to 9 in reading order: 5-3 or 53.
Where you were sent to a board, the cell alone will do. Legal cells show as +.
`

const commandHelp = `  hint        show the engine's choice for you
  undo        take back your last move, and the reply
  moves       list the legal moves
  board       show the board again
  strength N  set the engine's strength, from 1 to %d
  save FILE   keep the game in this file from now on
  resign      give up the game
  quit        leave; the game is saved`

var errOver = errors.New("the game is over: type undo or quit")

// obey carries out a line that the person typed.
func (s *Session) obey(ctx context.Context, line string) error {
	word, rest, _ := strings.Cut(line, " ")
	switch rest = strings.TrimSpace(rest); strings.ToLower(word) {
	case "":
		if s.over() {
			return errQuit
		}
	case "quit", "exit", "q":
		return errQuit
	case "help", "?":
		s.showHelp()
	case "board":
		s.advance(ctx)
	case "undo", "u":
		return s.undo(ctx)
	case "strength":
		return s.setStrength(rest)
	case "save":
		return s.saveAs(rest)
	default:
		return s.obeyInGame(ctx, line)
	}
	return nil
}

func (s *Session) obeyInGame(ctx context.Context, line string) error {
	if s.over() {
		return errOver
	}
	p := s.position()
	switch strings.ToLower(line) {
	case "hint", "h":
		s.hint(ctx, p)
	case "moves":
		s.listMoves(p)
	case "resign":
		s.resigned = true
		s.autosave()
		s.say("%s", s.standing())
	default:
		move, err := s.parseMove(p, line)
		if err != nil {
			return err
		}
		s.play(move)
		s.advance(ctx)
	}
	return nil
}

func (s *Session) showHelp() {
	if s.Notation == notation.Native {
		fmt.Fprint(s.Output, help)
	} else {
		s.say("Moves are in %s notation, such as %s. Legal cells show as +.", s.Notation, s.exampleMove())
	}
	s.say(commandHelp, FullStrength)
}

// parseMove never guesses at another notation, as a slip of the finger would
// then be played as some other move.
func (s *Session) parseMove(p game.Position, text string) (game.Move, error) {
	if s.Notation == notation.Native {
		digits := strings.NewReplacer("-", "", " ", "", ",", "").Replace(text)
		if len(digits) == 1 && p.Forced() != game.Free {
			digits = strconv.Itoa(p.Forced()+1) + digits
		}
		if len(digits) != 2 || strings.Trim(digits, "123456789") != "" {
			return game.NoMove, s.notUnderstood(text)
		}
		move := game.NewMove(int(digits[0]-'1'), int(digits[1]-'1'))
		if err := p.Check(move); err != nil {
			return game.NoMove, fmt.Errorf("%s is not allowed: %w", move, err)
		}
		return move, nil
	}
	moves, _, err := notation.ParseMoves(p, text, s.Notation)
	if err != nil {
		return game.NoMove, err
	}
	if len(moves) != 1 {
		return game.NoMove, s.notUnderstood(text)
	}
	return moves[0], nil
}

func (s *Session) notUnderstood(text string) error {
	return fmt.Errorf("%.40q is not a move or a command: type one move, such as %s, or help", text, s.exampleMove())
}

func (s *Session) hint(ctx context.Context, p game.Position) {
	if analysis := s.Opponent.analyse(ctx, p); ctx.Err() == nil {
		s.showBoard(render.FirstOf(analysis.Line))
		s.say("Hint: %s. %s.", s.Style.Bold(s.Notation.FormatMove(p, analysis.Line[0])), render.Verdict(p, analysis.Value))
	}
}

func (s *Session) listMoves(p game.Position) {
	var names []string
	for _, move := range p.Moves() {
		names = append(names, s.Notation.FormatMove(p, move))
	}
	s.say("%s", render.Wrap(strings.Join(names, ", "), 80, ""))
}

// undo goes back to the person's last turn.
func (s *Session) undo(ctx context.Context) error {
	kept := len(s.Game.Plies)
	if !s.resigned {
		kept--
		if (kept%2 == 0) != (s.Game.Start.ToMove() == s.Person) {
			kept--
		}
	}
	if kept < 0 {
		return errors.New("you have no move to take back")
	}
	s.Game.Plies, s.resigned = s.Game.Plies[:kept], false
	s.autosave()
	s.advance(ctx)
	return nil
}

func (s *Session) setStrength(text string) error {
	strength, err := strconv.Atoi(text)
	if err != nil || strength < 1 || strength > FullStrength {
		return fmt.Errorf("the strength is %d: type strength and a number from 1 to %d to change it", s.Opponent.Strength, FullStrength)
	}
	s.Opponent.Strength = strength
	s.say("The engine now plays at strength %d.", strength)
	return nil
}
