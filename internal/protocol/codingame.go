package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// noLastMove stands for the opponent's move when there has been none.
const noLastMove = "-1 -1"

// ServeCodinGame plays turns of CodinGame's protocol until the input ends. It
// answers with one of the moves offered, and at once if there is only one.
func (e Engine) ServeCodinGame(ctx context.Context, input io.Reader, output io.Writer) error {
	searcher, err := e.Open(e.Threads, e.HashBytes)
	if err != nil {
		return err
	}
	defer searcher.Close()
	searcher.Warm()
	next, stop := iter.Pull2(textio.Lines(input))
	defer stop()
	turns := turnReader{next: next, position: game.Start(e.Rules)}
	for {
		offered, err := turns.readTurn()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("line %d: %w", turns.lineNumber, err)
		}
		move := offered[0]
		if len(offered) > 1 {
			move = chosenMove(searcher.BestMove(ctx, turns.position, solver.Request{Limits: e.lessOverhead(e.Limits), Book: e.OwnBook}).Line, offered)
		}
		if _, err := fmt.Fprintln(output, notation.CodinGame.FormatMove(turns.position, move)); err != nil {
			return err
		}
		turns.position.Play(move)
	}
}

// turnReader follows a game through a bot's input.
type turnReader struct {
	next       func() (textio.Line, error, bool)
	lineNumber int
	position   game.Position
}

// readTurn plays the opponent's move and returns the moves offered. It gives
// io.EOF if the input ends between turns, or the game is over.
func (t *turnReader) readTurn() ([]game.Move, error) {
	line, err := t.readLine()
	if err != nil {
		return nil, err
	}
	if line == noLastMove {
		t.position = game.Start(t.position.Rules())
	} else {
		move, err := parseRowColumn(t.position, line)
		if err != nil {
			return nil, fmt.Errorf("the opponent's move %w", err)
		}
		t.position.Play(move)
	}
	if t.position.Status() != game.Ongoing {
		return nil, io.EOF
	}
	offered, err := t.readOffer()
	if errors.Is(err, io.EOF) {
		err = errors.New("the input ends in the middle of a turn")
	}
	return offered, err
}

func (t *turnReader) readOffer() ([]game.Move, error) {
	line, err := t.readLine()
	if err != nil {
		return nil, err
	}
	count, err := strconv.Atoi(line)
	if err != nil || count < 0 || count > game.MaxPlies {
		return nil, fmt.Errorf("%.40q is not a count of moves", line)
	}
	if count == 0 { // Someone who types the turns need not list the moves.
		return t.position.Moves(), nil
	}
	offered := make([]game.Move, count)
	for i := range offered {
		if line, err = t.readLine(); err != nil {
			return nil, err
		}
		if offered[i], err = parseRowColumn(t.position, line); err != nil {
			return nil, fmt.Errorf("the offered move %w", err)
		}
	}
	return offered, nil
}

// readLine returns the next line that is not blank, with single spaces between its words.
func (t *turnReader) readLine() (string, error) {
	for {
		line, err, ok := t.next()
		if !ok {
			return "", io.EOF
		}
		t.lineNumber = line.Number
		if words := strings.Fields(line.Text); err != nil || len(words) > 0 {
			return strings.Join(words, " "), err
		}
	}
}
