package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

func movesCommand() command {
	return command{
		name:    "moves",
		args:    "POSITION|FILE",
		summary: "List the legal moves, with no search",
		examples: []string{
			"uttt-analyze moves start",
			`uttt-analyze moves start --play "5-3 3-5" --json`,
		},
		flags: []cli.Flag{playFlag()},
		uses:  usesInput,
		run:   runMoves,
	}
}

func runMoves(in *invocation) error {
	var record render.Record
	gap := ""
	return in.eachInput(func(i input) error {
		s, err := in.subjectOf(i)
		if err != nil {
			return err
		}
		if in.json() {
			record.Position(s.position)
			record.Moves("moves", s.position.Moves())
			_, err = in.stdout.Write(record.Line())
			return err
		}
		_, err = io.WriteString(in.stdout, gap+in.report(s).LegalMoves(s.position))
		gap = "\n"
		return err
	})
}

func (in *invocation) report(s subject) render.Report {
	return render.Report{Notation: s.notation, Played: s.played, Style: in.style}
}
