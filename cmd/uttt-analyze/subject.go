package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func playFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "play", Usage: "play these `MOVES` first"}
}

// subject is a position to answer for.
type subject struct {
	position game.Position
	// notation is the one that the user wrote, for moves in the answer.
	notation notation.Notation
	// played is the move that led to the position, if the input has one.
	played []game.Move
}

// subjectOf returns the position of an input after the moves of --play.
func (in *invocation) subjectOf(i input) (subject, error) {
	s := subject{position: i.Position(), notation: i.Notation}
	moves := i.Moves()
	if text := strings.Join(in.flags.StringSlice("play"), " "); strings.TrimSpace(text) != "" {
		extra, written, err := in.parsePlay(i, text)
		if err != nil {
			return s, fmt.Errorf("%s--play: %w", i.place(), err)
		}
		for _, move := range extra {
			s.position.Play(move)
		}
		s.notation, moves = written, append(moves, extra...)
	}
	s.played = moves[max(len(moves)-1, 0):]
	return s, nil
}

// parsePlay prefers the notation of the input. Once the user has written moves in
// a notation or named one, only native moves may differ from it: an illegal move
// must not pass for a legal one of a look-alike.
func (in *invocation) parsePlay(i input, text string) ([]game.Move, notation.Notation, error) {
	moves, written, err := notation.ParseMoves(i.Position(), text, i.Notation)
	if err == nil {
		return moves, written, nil
	}
	committed := in.notation != notation.Auto || len(i.Plies) > 0 && i.Notation != notation.Native
	moves, written, detectErr := notation.ParseMoves(i.Position(), text, notation.Auto)
	switch {
	case detectErr == nil && written == notation.Native:
	case committed:
		return nil, written, err
	case detectErr == nil:
		in.noteOnce("note: read --play as " + string(written) + " notation")
	}
	return moves, written, detectErr
}

// eachSubject is eachInput for commands that take --play.
func (in *invocation) eachSubject(answer func(subject) error) error {
	return in.eachInput(func(i input) error {
		s, err := in.subjectOf(i)
		if err != nil {
			return err
		}
		return answer(s)
	})
}

func (in *invocation) report(s subject) render.Report {
	return render.Report{Notation: s.notation, Played: s.played, Style: in.style}
}
