package main

import (
	"cmp"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/protocol"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// playHashBytes is small because a table for play is committed before the first move.
const playHashBytes = 64 << 20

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
		uses:    usesLimits | usesSolver | usesBook,
		formats: []string{formatText},
		run:     runEngine,
	}
}

func runEngine(in *invocation) error {
	name, err := flagValue(in, "protocol", parseProtocol)
	if err != nil {
		return err
	}
	in.prepareForPlay()
	// The option OwnBook may open the book later.
	ownBook := !in.library.Closed
	in.library.Closed = false
	store := in.solverStore()
	engine := protocol.Engine{
		Name:      programName + " " + programVersion(),
		Rules:     protocol.UsualRules(name),
		Limits:    in.limits,
		Overhead:  in.flags.Duration("overhead"),
		OwnBook:   ownBook,
		Threads:   in.threadCount(),
		HashBytes: in.hashBytes,
		Open: func(threads int, hashBytes int64) (protocol.Searcher, error) {
			return in.newSolver(solver.Options{Threads: threads, HashBytes: hashBytes, Store: store})
		},
	}
	if in.rulesGiven {
		engine.Rules = in.rules
	} else if in.library.Own != nil && in.rules != engine.Rules {
		in.warnf("the book is for %s rules, and the engine plays %s until it is told otherwise: give --rules", in.rules, engine.Rules)
	}
	return engine.Serve(in.ctx, cmp.Or(name, protocol.UGI), in.stdin, in.stdout)
}

// prepareForPlay changes two defaults. The store is left closed, so that a game
// neither depends on earlier runs nor fills the store with its positions.
func (s *settings) prepareForPlay() {
	s.hashBytes = cmp.Or(s.hashBytes, playHashBytes)
	s.noStore = s.noStore || s.storeFlag == ""
}

func parseProtocol(text string) (string, error) { return parseChoice(text, protocol.Names()) }
