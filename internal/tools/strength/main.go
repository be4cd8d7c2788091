// Command strength measures play and estimates, and prints the tables of
// docs/network.md. `make strength` runs it.
package main

import (
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/tools/doctables"
)

func main() {
	var m measurement
	flag.StringVar(&m.program, "program", "./uttt-analyze", "the program to measure against the release")
	flag.StringVar(&m.release, "release", "", "a released program, for the tables matches and mistakes")
	flag.IntVar(&m.games, "games", 1000, "games in each match, under each rule set for the calibration, and from each first move")
	flag.DurationVar(&m.moveTime, "time", 20*time.Millisecond, "the time for a move against the release, and in self-play")
	flag.Uint64Var(&m.nodes, "nodes", 20_000, "the nodes for a move in the other tables")
	flag.IntVar(&m.positions, "positions", 500, "positions for the table of mistakes")
	flag.Uint64Var(&m.proofNodes, "proof-nodes", 5_000_000, "the largest proof of such a position")
	flag.IntVar(&m.threads, "threads", 1, "games to play at once")
	flag.Uint64Var(&m.seed, "seed", 1, "seed of the openings")
	flag.StringVar(&m.technique, "technique", "", "measure only the techniques whose name has this in it")
	flag.Func("rules", "measure under this rule set; may be repeated (default: the three main ones, and all five for the calibration)", func(name string) error {
		rules, err := game.ParseRules(name)
		m.rules = append(m.rules, rules)
		return err
	})
	names := flag.String("tables", "", "the tables to print (default: techniques,calibration, and with -release also matches,mistakes)")
	flag.Parse()
	if *names == "" {
		if *names = "techniques,calibration"; m.release != "" {
			*names += ",matches,mistakes"
		}
	}
	tables := doctables.Set{"matches": m.matchesTable, "mistakes": m.mistakesTable, "techniques": m.techniquesTable, "calibration": m.calibrationTable, "first-moves": m.firstMovesTable}
	if err := tables.Print(*names); err != nil {
		fmt.Fprintln(os.Stderr, "strength:", err)
		os.Exit(1)
	}
}

type measurement struct {
	program, release, technique string
	games, positions, threads   int
	rules                       []game.Rules
	moveTime                    time.Duration
	nodes, proofNodes, seed     uint64
}

// mainRules are those that people play by.
var mainRules = []game.Rules{game.Original, game.Standard, game.CodinGame}

// rulesOr returns the rule sets that were asked for, or else the usual ones.
func (m *measurement) rulesOr(usual []game.Rules) []game.Rules {
	if len(m.rules) > 0 {
		return m.rules
	}
	return usual
}
