package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/internal/protocol"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	mostGames       = 1_000_000
	mostConcurrency = 256
	// untimedAllowance ends a hang where a move has no time of its own.
	untimedAllowance = time.Minute
)

func matchCommand() command {
	return command{
		name:    "match",
		args:    "COMMAND COMMAND",
		summary: "Play two engines against each other, and measure the difference in Elo",
		details: "Put each command in quotes. Every opening is played twice, with the sides swapped, and every game " +
			"starts both programs anew. One that crashes, is late or makes an illegal move loses that game. " +
			"Results are those of the first command.",
		examples: []string{
			`uttt-analyze match "uttt-analyze engine" "uttt-analyze engine --depth 2" --games 20 --time 20ms`,
			`uttt-analyze match "uttt-analyze engine" ./engine --tc 10+0.1`,
			`uttt-analyze match "uttt-analyze engine" ./bot --protocol ugi,codingame --out games.txt`,
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "protocol", Usage: "the `PROTOCOL` of both, or of each as in ugi,codingame (default: ugi, or what a command's own --protocol says)"},
			&cli.IntFlag{Name: "games", Value: 100, Usage: "play `N` games, rounded up to whole pairs"},
			&cli.IntFlag{Name: "concurrency", Value: 1, Usage: "play `N` games at once"},
			&cli.StringFlag{Name: "rules", Usage: "the `RULES` (default: codingame if either speaks that protocol, else those of the openings, $UTTT_RULES or original)"},
			&cli.StringFlag{Name: "time", Usage: "the `DURATION` of a move (default: 100ms, unless --tc, --nodes or --depth is given)"},
			&cli.StringFlag{Name: "tc", Usage: "play with clocks: `SECONDS+INCREMENT` for each side, such as 10+0.1"},
			&cli.StringFlag{Name: "nodes", Usage: "ask UGI engines for `N` nodes a move"},
			&cli.DurationFlag{Name: "grace", Value: 200 * time.Millisecond, Usage: "a move loses on time once it is this `DURATION` over --time, or over its clock"},
			&cli.DurationFlag{Name: "first-turn", Value: 5 * time.Second, Usage: "allow this `DURATION` more for starting up, and for the first turn"},
			&cli.StringFlag{Name: "openings", Usage: "take the openings, in order, from a `FILE` of games or positions (default: random ones)"},
			plyFlag(),
			&cli.IntFlag{Name: "opening-plies", Value: 4, Usage: "make random openings of `N` plies"},
			&cli.Uint64Flag{Name: "seed", Value: 1, Usage: "the `NUMBER` that chooses the random openings"},
			&cli.StringFlag{Name: "sprt", Value: "0,10", Usage: "test `ELO0,ELO1`: whether the first leads by ELO0 or by ELO1"},
			&cli.BoolFlag{Name: "stop-early", Usage: "end the match once the SPRT has a verdict"},
			&cli.StringFlag{Name: "out", Usage: "write the games to this `FILE`"},
		},
		uses: usesInput | usesLimits,
		run:  runMatch,
	}
}

func runMatch(in *invocation) error {
	test, err := match.ParseSPRT(in.flags.String("sprt"))
	if err != nil {
		return usageErrorf("--sprt %q: %w", in.flags.String("sprt"), err)
	}
	if path := in.flags.String("out"); isOneOf(path, in.flags.String("openings")) {
		return usageErrorf("--out %s would replace the openings", path)
	}
	host := match.Host{
		Test: test, StopEarly: in.flags.Bool("stop-early"), Games: io.Discard, Progress: in.live.Set,
		Warn: func(warning string) { in.noteOnce("warning: " + warning) },
	}
	m, err := setUpMatch(in, host.Warn)
	if err != nil {
		return err
	}
	commit := func() error { return nil }
	if in.flags.IsSet("out") {
		games, err := in.createFile(in.flags.String("out"))
		if err != nil {
			return err
		}
		host.Games, commit = games, games.Commit
	}
	report := host.Run(in.ctx, m)
	in.live.Clear()
	if report.Games == 0 {
		return in.ctx.Err()
	}
	saved := commit()
	if in.json() {
		err = json.NewEncoder(in.stdout).Encode(report)
	} else {
		_, err = fmt.Fprint(in.stdout, report)
	}
	return cmp.Or(saved, err)
}

func setUpMatch(in *invocation, warn func(string)) (m match.Match, err error) {
	if len(in.args) != len(m.Entrants) {
		return m, usageErrorf("match takes two commands, each in quotes, and was given %d", len(in.args))
	}
	games, gamesErr := in.intBetween("games", 1, mostGames)
	concurrency, concurrencyErr := in.intBetween("concurrency", 1, mostConcurrency)
	allowance, allowanceErr := matchAllowance(in)
	protocols, protocolsErr := flagValue(in, "protocol", parseProtocols)
	if err := cmp.Or(gamesErr, concurrencyErr, allowanceErr, protocolsErr); err != nil {
		return m, err
	}
	programs, err := protocol.NewPairing(in.args, protocols)
	if err != nil {
		return m, err
	}
	if programs.HasCodinGame() && !in.rulesGiven {
		in.rules, in.rulesGiven = game.CodinGame, true
	}
	m = match.Match{Pairs: (games + 1) / 2, Concurrency: concurrency, Allowance: allowance}
	if m.Openings, err = matchOpenings(in, m.Pairs, programs.HasCodinGame()); err == nil {
		m.Entrants = programs.Entrants(m.Openings[0].Start.Rules(), in.limits, warn)
	}
	return m, err
}

// matchAllowance also gives the limits their default.
func matchAllowance(in *invocation) (a match.Allowance, err error) {
	if a.Clocks, err = flagValue(in, "tc", match.ParseTimeControl); err != nil {
		return a, err
	}
	if !in.flags.IsSet("tc") {
		in.limits = cmp.Or(in.limits, solver.Limits{Time: protocol.DefaultMoveTime})
	} else if in.limits.Time > 0 {
		return a, usageErrorf("--tc gives the time for a game and --time for a move: give one of them")
	}
	a.Grace = in.flags.Duration("grace")
	a.Move = cmp.Or(in.limits.Time, untimedAllowance) + a.Grace
	a.FirstTurn = cmp.Or(a.Clocks.Base, a.Move) + in.flags.Duration("first-turn")
	return a, nil
}

func parseProtocols(text string) (names []string, err error) {
	names = strings.SplitN(text, ",", 2)
	for i := 0; i < len(names) && err == nil; i++ {
		names[i], err = parseProtocol(strings.TrimSpace(names[i]))
	}
	return names, err
}
