// Command sample writes a suite of positions from fresh engine games, one from each
// game. positions/README.md has the command behind each suite that it made.
package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// A game starts with a few random moves, and goes on with short searches.
const randomPlies, nodesPerMove = 4, 10_000

// share is a number of positions under one rule set, at a range of plies.
type share struct {
	rules                  game.Rules
	first, last, positions int
}

func main() {
	name := flag.String("name", "sample", "the start of each id")
	seed := flag.Uint64("seed", 1, "the seed of the openings")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: sample [flags] RULES:FIRST_PLY:LAST_PLY:POSITIONS...")
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := write(*name, *seed, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "sample:", err)
		os.Exit(1)
	}
}

func write(name string, seed uint64, shares []string) error {
	engine, err := solver.New(solver.Options{Threads: 1, HashBytes: 1 << 20})
	if err != nil {
		return err
	}
	defer engine.Close()
	fmt.Println("id\tposition\twins")
	random, id := rand.New(rand.NewPCG(seed, 0)), 0
	for _, text := range shares {
		s, err := parseShare(text)
		if err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		for i := 0; i < s.positions; {
			if p := play(engine, random, s.rules, s.first+i%(s.last-s.first+1)); p.Status() == game.Ongoing {
				i, id = i+1, id+1
				fmt.Printf("%s-%d\t%s\t\n", name, id, notation.FormatPosition(p))
			}
		}
	}
	return nil
}

func parseShare(text string) (s share, err error) {
	fields := strings.Split(text, ":")
	numbers := []*int{&s.first, &s.last, &s.positions}
	if len(fields) != 1+len(numbers) {
		return s, fmt.Errorf("want %d fields", 1+len(numbers))
	}
	for i, number := range numbers {
		if *number, err = strconv.Atoi(fields[1+i]); err != nil {
			return s, err
		}
	}
	if s.first < 0 || s.last < s.first || s.last >= game.MaxPlies {
		return s, fmt.Errorf("no game goes on from ply %d to %d", s.first, s.last)
	}
	s.rules, err = game.ParseRules(fields[0])
	return s, err
}

func play(engine *solver.Solver, random *rand.Rand, rules game.Rules, plies int) game.Position {
	p := game.Start(rules)
	for ply := 0; ply < plies && p.Status() == game.Ongoing; ply++ {
		if moves := p.Moves(); ply < randomPlies {
			p.Play(moves[random.IntN(len(moves))])
		} else {
			p.Play(engine.BestMove(context.Background(), p, solver.Request{Limits: solver.Limits{Nodes: nodesPerMove}}).Line[0])
		}
	}
	return p
}
