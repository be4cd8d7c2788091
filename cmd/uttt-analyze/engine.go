package main

import (
	"cmp"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/protocol"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	defaultMoveTime = 100 * time.Millisecond
	// playHashBytes is small because a table for play is committed before the first move.
	playHashBytes = 64 << 20
	// ugiRules are the ones that other UGI engines play.
	ugiRules = game.Standard
)

func engineCommand() command {
	return command{
		name:    "engine",
		summary: "Play for another program, by UGI or CodinGame's turn protocol",
		details: "It reads the protocol on standard input and answers on standard output. --time, --nodes and --depth cap every move.",
		examples: []string{
			"uttt-analyze engine --rules original",
			"uttt-analyze engine --protocol codingame --time 100ms --threads 1",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "protocol", Value: protocol.UGI, Usage: "the `PROTOCOL`: ugi or codingame"},
			&cli.StringFlag{Name: "rules", Usage: "the `RULES` (default: standard under ugi, codingame under codingame)"},
			&cli.StringFlag{Name: "time", Usage: "the `DURATION` of a move (default: what \"go\" says under ugi, 100ms under codingame)"},
			&cli.DurationFlag{Name: "overhead", Value: 5 * time.Millisecond, Usage: "keep this `DURATION` of each move back, for the answer to arrive"},
			&cli.StringFlag{Name: "hash", Usage: "the `SIZE` of the table in memory (default: 64MiB)"},
			&cli.StringFlag{Name: "store", Usage: "use the store in `DIR` (default: none)"},
		},
		uses:    usesLimits | usesSolver,
		formats: []string{formatText},
		run:     runEngine,
	}
}

func runEngine(in *invocation) error {
	name, err := parseProtocol(in.flags.String("protocol"))
	if err != nil {
		return err
	}
	in.prepareForPlay()
	store := in.solverStore()
	engine := protocol.Engine{
		Name:      programName + " " + programVersion(),
		Rules:     map[string]game.Rules{protocol.UGI: ugiRules, protocol.CodinGame: game.CodinGame}[name],
		Limits:    in.limits,
		Overhead:  in.flags.Duration("overhead"),
		Threads:   in.threadCount(),
		HashBytes: in.hashBytes,
		Open: func(threads int, hashBytes int64) (protocol.Searcher, error) {
			return solver.New(solver.Options{Threads: threads, HashBytes: hashBytes, Store: store})
		},
	}
	if in.rulesGiven {
		engine.Rules = in.rules
	}
	if name == protocol.UGI {
		return engine.ServeUGI(in.ctx, in.stdin, in.stdout)
	}
	if !in.limited() {
		engine.Limits.Time = defaultMoveTime
	}
	return engine.ServeCodinGame(in.ctx, in.stdin, in.stdout)
}

// prepareForPlay changes two defaults. The store is left closed, so that a game
// neither depends on earlier runs nor fills the store with its positions.
func (s *settings) prepareForPlay() {
	s.hashBytes = cmp.Or(s.hashBytes, playHashBytes)
	s.noStore = s.noStore || s.storeFlag == ""
}

func parseProtocol(text string) (string, error) {
	name, err := parseChoice(text, protocol.Names())
	if err != nil {
		return "", usageErrorf("--protocol %q: %w", text, err)
	}
	return name, nil
}
