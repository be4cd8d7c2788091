package main

import (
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
	return in.eachSubject(func(s subject) error {
		if !in.json() {
			return in.printBlock(in.report(s).LegalMoves(s.position))
		}
		record.Position(s.position)
		record.Moves("moves", s.position.Moves())
		return in.printRecord(&record)
	})
}
