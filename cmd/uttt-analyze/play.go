package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/play"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func playCommand() command {
	return command{
		name:    "play",
		args:    "[POSITION]",
		summary: "Play a game against the engine",
		details: "It starts from the empty board, or from a position or a saved game. Type help during the game for " +
			"undo, hint and the rest. The engine plays its best, and as X never fails to win under the original " +
			"rules: --strength makes it easier. The game is saved after every move, ready for annotate.",
		examples: []string{"uttt-analyze play", "uttt-analyze play --side o --strength 2 --rules standard --out game.txt"},
		flags: []cli.Flag{
			plyFlag(),
			&cli.StringFlag{Name: "side", Usage: "your `SIDE`: x or o (default: the side to move)"},
			&cli.IntFlag{Name: "strength", Value: play.FullStrength, Usage: "the engine's `LEVEL`, from 1 (for beginners) to 5 (its best)"},
			&cli.StringFlag{Name: "out", Usage: "save the game in this `FILE`, which is new or the one you go on from (default: a new one in the current directory)"},
			&cli.Uint64Flag{Name: "seed", DefaultText: "a new one", Usage: "the `NUMBER` that chooses the random moves of low strengths"},
			&cli.StringFlag{Name: "notation", Usage: "type and show moves in this `NOTATION` (default: native)"},
			&cli.StringFlag{Name: "time", Usage: "think for this `DURATION` at full strength, and for a hint (default: 1s)"},
			&cli.StringFlag{Name: "hash", Usage: "the `SIZE` of the table in memory (default: 64MiB)"},
			&cli.StringFlag{Name: "store", Usage: "use the store in `DIR` (default: none)"},
		},
		uses:    usesRules | usesLimits | usesSolver | usesBook,
		formats: []string{formatText},
		run:     runPlay,
	}
}

func runPlay(in *invocation) (err error) {
	session := play.Session{
		Notation: cmp.Or(in.notation, notation.Native), Output: in.stdout, Style: in.style, Interactive: in.interactive, Terminal: in.terminal,
	}
	if session.Game, session.File, err = gameToPlay(in); err != nil {
		return err
	}
	if session.Person, err = chosenSide(in, session.Game.Position()); err != nil {
		return err
	}
	if session.Opponent, err = openOpponent(in); err != nil {
		return err
	}
	if in.flags.IsSet("out") && !in.interactive {
		in.outlastOutput()
	}
	return session.Run(in.ctx, in.stdin)
}

// gameToPlay returns the game that the arguments name, and the file that --out does.
func gameToPlay(in *invocation) (g notation.Game, file play.File, err error) {
	start := inputItem{Item: notation.Item{Game: notation.Game{Start: game.Start(in.rules)}}}
	if slices.Equal(in.args, []string{stdinName}) {
		return g, file, usageErrorf("play reads your moves from standard input, so the position cannot come from there")
	} else if len(in.args) > 0 {
		if start, err = in.soleItem(); err != nil {
			return g, file, err
		}
	}
	switch path, p := in.flags.String("out"), start.Position(); {
	case p.Status() != game.Ongoing:
		err = errors.New(start.Place() + "that game is over; --ply N goes on from a position in it")
	case !isOneOf(path, start.File):
		g = notation.Game{Start: start.Start, Variation: notation.NewVariation(start.Moves())}
		if file, err = play.NewFile(path); err != nil {
			err = fmt.Errorf("%w: give --out another name, or go on from that game with: %s play %s --out %[3]s", err, programName, path)
		}
	case in.flags.IsSet("ply"):
		err = fmt.Errorf("the moves of %s after --ply would be lost: give --out another name", path)
	default:
		g = start.Game
		file, err = play.ResumedFile(path)
	}
	return g, file, err
}

func chosenSide(in *invocation, p game.Position) (game.Side, error) {
	name, err := flagValue(in, "side", func(text string) (string, error) { return parseChoice(text, []string{"x", "o"}) })
	return map[string]game.Side{"": p.ToMove(), "x": game.X, "o": game.O}[name], err
}

func openOpponent(in *invocation) (play.Opponent, error) {
	seed := rand.Uint64()
	if in.flags.IsSet("seed") {
		seed = in.flags.Uint64("seed")
	}
	strength, err := in.intBetween("strength", 1, play.FullStrength)
	opponent := play.Opponent{Strength: strength, Limits: cmp.Or(in.limits, solver.Limits{Time: time.Second}), Random: rand.New(rand.NewPCG(seed, 0))}
	if err != nil {
		return opponent, err
	}
	in.prepareForPlay()
	if opponent.Full, err = in.openSolver(); err != nil {
		return opponent, err
	}
	opponent.Weak, err = in.newSolver(solver.Options{Threads: 1, HashBytes: minHashBytes})
	return opponent, err
}
