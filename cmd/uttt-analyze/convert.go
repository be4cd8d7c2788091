package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func convertCommand() command {
	return command{
		name:    "convert",
		args:    "POSITION|GAME|FILE",
		summary: "Rewrite a position or game in another notation",
		details: "The notations are " + strings.Join(notation.Names(), ", ") + ".",
		examples: []string{
			"uttt-analyze convert 5-3 3-8 8-4 --to grid",
			"uttt-analyze convert C/NE NE/S S/W --to ultimattt --position",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "to", Usage: "write in this `NOTATION`"},
			&cli.BoolFlag{Name: "position", Usage: "write a game's last position, not its moves"},
			plyFlag(), columnFlag(),
		},
		choices: map[string][]string{"to": notation.Names()},
		uses:    usesInput,
		run:     runConvert,
	}
}

func runConvert(in *invocation) error {
	to, err := notation.Named(in.flags.String("to"))
	if err != nil {
		return usageErrorf("--to: %w", err)
	}
	if to == notation.Auto {
		return usageErrorf("convert needs --to with one of %s", strings.Join(notation.Names(), ", "))
	}
	var record render.Record
	previous := ""
	return in.eachItem(func(i *inputItem) error {
		if in.flags.Bool("position") || in.flags.IsSet("ply") {
			i.Game = notation.Game{Start: i.Position()}
		}
		text, lost, err := to.Convert(i.Game)
		if err != nil {
			return fmt.Errorf("%s%w", i.Place(), err)
		}
		for _, loss := range lost {
			in.noteOnce("note: " + loss)
		}
		if in.json() {
			record.Position(i.Position())
			record.String("notation", string(to))
			record.String("text", text)
			return in.printRecord(&record)
		}
		_, err = io.WriteString(in.stdout, gapBetween(previous, text)+text+"\n")
		previous = text
		return err
	})
}

// gapBetween sets off texts of several lines by a blank one.
func gapBetween(previous, next string) string {
	if previous != "" && strings.Contains(previous+next, "\n") {
		return "\n"
	}
	return ""
}
