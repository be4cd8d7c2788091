package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/internal/protocol"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const (
	mostGames       = 1_000_000
	mostConcurrency = 256
	// untimedAllowance ends a hang in a match that has only --nodes or --depth.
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
			`uttt-analyze match "uttt-analyze engine" ./bot --protocol ugi,codingame --out games.txt`,
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "protocol", Usage: "the `PROTOCOL` of both, or of each as in ugi,codingame (default: ugi, or what a command's own --protocol says)"},
			&cli.IntFlag{Name: "games", Value: 100, Usage: "play `N` games, rounded up to whole pairs"},
			&cli.IntFlag{Name: "concurrency", Value: 1, Usage: "play `N` games at once"},
			&cli.StringFlag{Name: "rules", Usage: "the `RULES` (default: codingame if either speaks that protocol, else those of the openings, $UTTT_RULES or original)"},
			&cli.StringFlag{Name: "time", Usage: "the `DURATION` of a move (default: 100ms, unless --nodes or --depth is given)"},
			&cli.StringFlag{Name: "nodes", Usage: "ask UGI engines for `N` nodes a move"},
			&cli.DurationFlag{Name: "grace", Value: 200 * time.Millisecond, Usage: "a move loses on time once it is this `DURATION` over --time"},
			&cli.DurationFlag{Name: "first-turn", Value: 5 * time.Second, Usage: "allow this `DURATION` more for starting up, and for the first turn"},
			&cli.StringFlag{Name: "openings", Usage: "take the openings, in order, from a `FILE` of games or positions (default: random ones)"},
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
	test, err := parseSPRT(in.flags.String("sprt"))
	if err != nil {
		return err
	}
	if path := in.flags.String("out"); isOneOf(path, in.flags.String("openings")) {
		return usageErrorf("--out %s would replace the openings", path)
	}
	m, err := in.setUpMatch()
	if err != nil {
		return err
	}
	if !in.flags.IsSet("out") {
		return in.playMatch(m, test, io.Discard)
	}
	games, err := in.createFile(in.flags.String("out"))
	if err != nil {
		return err
	}
	if err := in.playMatch(m, test, games); err != nil {
		return err
	}
	return games.Commit()
}

func parseSPRT(text string) (match.SPRT, error) {
	const mostElo = 1000
	first, second, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if err0 == nil && err1 == nil && elo0 < elo1 && max(math.Abs(elo0), math.Abs(elo1)) <= mostElo {
		return match.SPRT{Elo0: elo0, Elo1: elo1}, nil
	}
	return match.SPRT{}, usageErrorf("--sprt %q: it must be two numbers within ±%d, the smaller first, such as 0,10", text, mostElo)
}

func (in *invocation) setUpMatch() (*match.Match, error) {
	games, gamesErr := in.intBetween("games", 1, mostGames)
	concurrency, concurrencyErr := in.intBetween("concurrency", 1, mostConcurrency)
	programs, programsErr := in.matchPrograms()
	if err := cmp.Or(gamesErr, concurrencyErr, programsErr); err != nil {
		return nil, err
	}
	if !in.limited() {
		in.limits.Time = defaultMoveTime
	}
	m := &match.Match{Pairs: (games + 1) / 2, Concurrency: concurrency}
	m.Allowance.Move = cmp.Or(in.limits.Time, untimedAllowance) + in.flags.Duration("grace")
	m.Allowance.FirstTurn = m.Allowance.Move + in.flags.Duration("first-turn")

	turnsOnly := programs[0].Protocol == protocol.CodinGame || programs[1].Protocol == protocol.CodinGame
	if turnsOnly && !in.rulesGiven {
		in.rules, in.rulesGiven = game.CodinGame, true
	}
	var err error
	if m.Openings, err = in.matchOpenings(m.Pairs, turnsOnly); err != nil {
		return nil, err
	}
	for i, program := range programs {
		m.Entrants[i] = in.entrant(i, program, m.Openings[0].Start.Rules())
	}
	return m, nil
}

func (in *invocation) matchPrograms() (programs [2]protocol.Program, err error) {
	if len(in.args) != len(programs) {
		return programs, usageErrorf("match takes two commands, each in quotes, and was given %d", len(in.args))
	}
	protocols := strings.SplitN(in.flags.String("protocol"), ",", len(programs))
	for i, line := range in.args {
		name := protocol.UGI
		if in.flags.IsSet("protocol") {
			name = strings.TrimSpace(protocols[i%len(protocols)])
		} else if strings.Contains(strings.ReplaceAll(line, "=", " "), "--protocol "+protocol.CodinGame) {
			name = protocol.CodinGame
		}
		if programs[i].Protocol, err = parseProtocol(name); err != nil {
			return programs, err
		}
		if programs[i].Command, err = protocol.ParseCommand(line); err != nil {
			return programs, fmt.Errorf("command %d: %w", i+1, err)
		}
	}
	return programs, nil
}

func (in *invocation) entrant(index int, program protocol.Program, rules game.Rules) match.Entrant {
	name := render.Safe(in.args[index])
	if in.args[0] == in.args[1] {
		name = fmt.Sprintf("%s (%d)", name, index+1)
	}
	program.Rules, program.Limits = rules, in.limits
	if rules != ugiRules {
		program.OnFixedRules = func() {
			in.noteOnce(fmt.Sprintf("warning: %s has no Rules option, and is trusted to play %s rules; see --rules", name, rules))
		}
	}
	return match.Entrant{Name: name, New: program.Start}
}

// playMatch fails only if it was interrupted before it had a game to write.
func (in *invocation) playMatch(m *match.Match, test match.SPRT, games io.Writer) error {
	began := time.Now()
	m.OnPair = func(pair match.Pair, standing match.Standing) bool {
		in.noteMishaps(m, pair)
		progress := render.Progress{Done: standing.Games(), Noun: "games", Fraction: float64(standing.Games()) / float64(2*m.Pairs), Elapsed: time.Since(began)}
		in.live.Set(fmt.Sprintf("%s  %s", standing.Score, progress))
		for i := range pair.Games {
			if _, err := fmt.Fprintln(games, notation.Native.FormatGame(m.Record(pair, i))); err != nil {
				return false // Committing the file reports it.
			}
		}
		return !in.flags.Bool("stop-early") || test.Verdict(standing.Score) == match.Undecided
	}
	report := m.Report(m.Run(in.ctx), test)
	in.live.Clear()
	if report.Games == 0 {
		return in.ctx.Err()
	}
	// A failure of standard output sets the exit status, and must not cost the games.
	if in.json() {
		_ = json.NewEncoder(in.stdout).Encode(report)
	} else {
		fmt.Fprint(in.stdout, report)
	}
	return nil
}

func (in *invocation) noteMishaps(m *match.Match, pair match.Pair) {
	for i, g := range pair.Games {
		for side := game.X; side <= game.O; side++ {
			name := m.Entrants[match.EntrantOf(i, side)].Name
			if g.LeftOpening[side] {
				in.noteOnce("warning: " + name + " ignores the moves offered, so it cannot be held to an opening. Its games go on " +
					"from its own move: they are not true pairs and may repeat, so the error of the Elo is too small")
			}
			if g.Forfeit != nil && g.Forfeit.Side == side {
				in.warnf("game %d.%d: %s forfeits: %v", pair.Number, i+1, name, g.Forfeit.Cause)
			}
		}
	}
}
