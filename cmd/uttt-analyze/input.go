package main

import (
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

const stdinName = input.Stdin

// inputItem is a position or game, and where it came from.
type inputItem = input.Item

// positionFlags pick a position of each game. The reader applies them.
func positionFlags() []cli.Flag { return []cli.Flag{plyFlag(), playFlag(), columnFlag()} }

func plyFlag() cli.Flag {
	return &cli.StringFlag{Name: "ply", Usage: "take each game's position after `N` plies; 0 is where it starts", DefaultText: "its last",
		Action: func(_ *cli.Context, text string) error {
			if _, err := parsePly(text); err != nil {
				return usageErrorf("--ply %q: %w", text, err)
			}
			return nil
		}}
}

func parsePly(text string) (int, error) { return parseBetween(text, 0, game.MaxPlies) }

func playFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "play", Usage: "play these `MOVES` first"}
}

func columnFlag() cli.Flag {
	return &cli.StringFlag{Name: "column", Usage: "the `NAME` of a table's column that holds the positions or games", DefaultText: input.PositionColumn}
}

// reader reads as the shared flags say, and as those of positionFlags that the
// command has. It shows notes and warnings on standard error.
func (in *invocation) reader() *input.Reader {
	r := &input.Reader{
		Column: in.flags.String("column"), Play: strings.Join(in.flags.StringSlice("play"), " "),
		OpenStdin: in.openStdin, Redact: hideCredentials,
		Note: func(note string) { in.noteOnce("note: " + note) },
		Warn: func(warning string) { in.warnf("%s", warning) },
	}
	r.Notation.Notation, r.Notation.DefaultRules = in.notation, in.rules
	if in.rulesGiven {
		r.Notation.Rules = &in.rules
	}
	if ply, err := parsePly(in.flags.String("ply")); err == nil {
		r.Ply = &ply
	}
	return r
}

func (in *invocation) openStdin() io.Reader {
	if in.interactive {
		in.noteOnce("Reading standard input. End it with Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	return in.stdin
}

// items yields what the arguments stand for. A broken item has Err set.
func (in *invocation) items() iter.Seq[inputItem] { return in.reader().Args(in.ctx, in.args) }

// soleItem is for commands that work on exactly one position.
func (in *invocation) soleItem() (inputItem, error) { return input.Sole(in.ctx, in.items()) }

// eachItem answers every item. A broken one is reported, and the rest go on.
func (in *invocation) eachItem(answer func(*inputItem) error) error {
	return in.eachItemOrError(func(item *inputItem) error {
		if item.Err != nil {
			return item.Failure()
		}
		return answer(item)
	})
}

// eachItemOrError leaves the broken items to answer too.
func (in *invocation) eachItemOrError(answer func(*inputItem) error) error {
	var failure error
	for item := range in.items() {
		switch err := answer(&item); {
		case in.ctx.Err() != nil:
			return failure
		case errors.As(err, new(usageError)):
			return err
		case err != nil:
			in.reportError(err)
			failure = errReported
		}
	}
	return failure
}

func (in *invocation) noteOnce(note string) {
	if _, shown := in.noted.LoadOrStore(note, true); !shown {
		in.notef("%s", note)
	}
}

// reportOn shows moves in the notation that the item was written in.
func (in *invocation) reportOn(item *inputItem) render.Report {
	return render.Report{Notation: item.Notation, Played: item.LastMove(), Style: in.style}
}

func isOneOf(path string, names ...string) bool { return input.IsOneOf(path, names...) }
