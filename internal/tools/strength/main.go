// Command strength measures the selective search in self-play, and prints the
// tables of docs/network.md. `make strength` runs it.
package main

import (
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/tools/doctables"
)

func main() {
	var m measurement
	flag.IntVar(&m.pairs, "pairs", 200, "pairs of games in each match")
	flag.DurationVar(&m.moveTime, "time", 2*time.Millisecond, "the time for a move in a match")
	flag.IntVar(&m.calibrationGames, "games", 400, "games under each rule set for the calibration table")
	flag.Uint64Var(&m.seed, "seed", 1, "seed of the openings")
	flag.StringVar(&m.technique, "technique", "", "measure only the techniques whose name has this in it")
	names := flag.String("tables", "handwritten,techniques,calibration", "the tables to print")
	flag.Parse()
	tables := doctables.Set{"handwritten": m.handwrittenTable, "techniques": m.techniquesTable, "calibration": m.calibrationTable}
	if err := tables.Print(*names); err != nil {
		fmt.Fprintln(os.Stderr, "strength:", err)
		os.Exit(1)
	}
}

type measurement struct {
	technique               string
	pairs, calibrationGames int
	moveTime                time.Duration
	seed                    uint64
}
