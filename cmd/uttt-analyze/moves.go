package main

import (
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
		flags: positionFlags(),
		uses:  usesInput,
		run:   runMoves,
	}
}

func runMoves(in *invocation) error {
	var record render.Record
	return in.eachItem(func(item *inputItem) error {
		p := item.Position()
		if !in.json() {
			return in.printBlock(in.reportOn(item).LegalMoves(p))
		}
		record.Position(p)
		record.Moves("moves", p.Moves())
		return in.printRecord(&record)
	})
}
