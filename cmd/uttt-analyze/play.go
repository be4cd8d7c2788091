package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/play"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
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
			&cli.StringFlag{Name: "side", Usage: "your `SIDE`: x or o (default: the side to move)"},
			&cli.IntFlag{Name: "strength", Value: play.FullStrength, Usage: "the engine's `LEVEL`, from 1 (for beginners) to 5 (its best)"},
			&cli.StringFlag{Name: "out", Usage: "save the game in this `FILE`, which is new or the one you go on from (default: a new one in the current directory)"},
			&cli.Uint64Flag{Name: "seed", DefaultText: "a new one", Usage: "the `NUMBER` that chooses the random moves of low strengths"},
			&cli.StringFlag{Name: "notation", Usage: "type and show moves in this `NOTATION` (default: native)"},
			&cli.StringFlag{Name: "time", Usage: "think for this `DURATION` at full strength, and for a hint (default: 1s)"},
			&cli.StringFlag{Name: "hash", Usage: "the `SIZE` of the table in memory (default: 64MiB)"},
			&cli.StringFlag{Name: "store", Usage: "use the store in `DIR` (default: none)"},
		},
		uses:    usesRules | usesLimits | usesSolver,
		formats: []string{formatText},
		run:     runPlay,
	}
}

func runPlay(in *invocation) error {
	start, err := in.gameToPlay()
	if err != nil {
		return err
	}
	side, err := in.chosenSide(start.Position())
	if err != nil {
		return err
	}
	path, err := in.gamePath(start.file)
	if err != nil {
		return err
	}
	opponent, err := in.openOpponent()
	if err != nil {
		return err
	}
	if in.flags.IsSet("out") && !in.interactive {
		in.outlastOutput()
	}
	session := play.Session{
		Start: start.Start, Moves: start.Moves(), Person: side, Opponent: opponent,
		Notation: cmp.Or(in.notation, notation.Native), Output: in.stdout, Style: in.style, Interactive: in.interactive,
		Path: path,
	}
	return session.Run(in.ctx, in.stdin)
}

func (in *invocation) gameToPlay() (input, error) {
	if len(in.args) == 0 {
		return input{Item: notation.Item{Game: notation.Game{Start: game.Start(in.rules)}}}, nil
	}
	if slices.Equal(in.args, []string{stdinName}) {
		return input{}, usageErrorf("play reads your moves from standard input, so the position cannot come from there")
	}
	start, err := in.soleInput()
	if err != nil {
		return start, err
	}
	if p := start.Position(); p.Status() != game.Ongoing {
		return start, errors.New(start.place() + "that game is over")
	}
	return start, nil
}

func (in *invocation) chosenSide(p game.Position) (game.Side, error) {
	name, err := parseChoice(cmp.Or(in.flags.String("side"), p.ToMove().String()), []string{"x", "o"})
	if err != nil {
		return game.X, usageErrorf("--side %q: %w", in.flags.String("side"), err)
	}
	if name == "o" {
		return game.O, nil
	}
	return game.X, nil
}

func (in *invocation) openOpponent() (play.Opponent, error) {
	seed := rand.Uint64()
	if in.flags.IsSet("seed") {
		seed = in.flags.Uint64("seed")
	}
	strength, err := in.intBetween("strength", 1, play.FullStrength)
	opponent := play.Opponent{Strength: strength, Limits: in.limits, Random: rand.New(rand.NewPCG(seed, 0))}
	if err != nil {
		return opponent, err
	}
	if !in.limited() {
		opponent.Limits.Time = time.Second
	}
	in.prepareForPlay()
	if opponent.Full, err = in.openSolver(); err != nil {
		return opponent, err
	}
	opponent.Weak, err = in.newSolver(solver.Options{Threads: 1, HashBytes: minHashBytes})
	return opponent, err
}

// gamePath returns where to save the game. A game cannot be made again as other
// output can, so the only file that may be replaced is the one it goes on from.
func (in *invocation) gamePath(resumed string) (string, error) {
	path := in.flags.String("out")
	if path == "" {
		return newGamePath(time.Now()), nil
	}
	if old, err := os.Stat(path); err != nil || old.Size() == 0 || atomicfile.IsStream(path) || isOneOf(path, resumed) {
		return path, nil
	}
	return "", fmt.Errorf("%s exists: give --out another name, or go on from that game with: %s play %[1]s --out %[1]s", path, programName)
}

// newGamePath returns a file name in the current directory that is not taken.
func newGamePath(now time.Time) string {
	stem := now.Format("game-2006-01-02-1504")
	path := stem + ".txt"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.txt", stem, n)
	}
}
