package main

import (
	"cmp"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/convert"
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
			"uttt-analyze convert positions/examples/game.pgn --every-ply",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "to", Usage: "write in this `NOTATION` (default for positions of a game: native)"},
			&cli.BoolFlag{Name: "position", Usage: "write a game's last position, not its moves"},
			&cli.BoolFlag{Name: "every-ply", Usage: "write a table of all positions of each game, from ply 0, with its id and result"},
			plyFlag(), columnFlag(),
		},
		choices: map[string][]string{"to": notation.Names()},
		uses:    usesInput,
		formats: []string{batch.Text, batch.JSON, batch.TSV, batch.CSV},
		run:     runConvert,
	}
}

func runConvert(in *invocation) error {
	to, err := notation.Named(in.flags.String("to"))
	c := convert.Converter{
		To: cmp.Or(to, notation.Native), Format: in.format, Out: in.stdout, Note: func(note string) { in.noteOnce("note: " + note) },
		Position: in.flags.Bool("position") || in.flags.IsSet("ply"), EveryPly: in.flags.Bool("every-ply"),
	}
	switch {
	case err != nil:
		return usageErrorf("--to: %w", err)
	case c.EveryPly && c.Position:
		return usageErrorf("--every-ply writes all positions, and --ply and --position choose one")
	case !c.EveryPly && (c.Format == batch.TSV || c.Format == batch.CSV):
		return usageErrorf("--format %s goes with --every-ply", c.Format)
	case to == notation.Auto && !c.EveryPly && !c.Position:
		return usageErrorf("convert needs --to with one of %s", strings.Join(notation.Names(), ", "))
	}
	return in.eachItemOrError(c.Write)
}
