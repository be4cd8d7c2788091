package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/sparring"
	"github.com/uttt-analyze/uttt-analyze/internal/protocol"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// engines returns this program and the release, each on one thread and with no opening book.
func (m *measurement) engines(rules game.Rules, limits solver.Limits) (entrants [2]match.Entrant, err error) {
	if m.release == "" {
		return entrants, errors.New("this table needs -release")
	}
	const command = `"%s" engine --threads 1`
	pairing, err := protocol.NewPairing([]string{fmt.Sprintf(command+" --no-book", m.program), fmt.Sprintf(command, m.release)}, nil)
	if err != nil {
		return entrants, err
	}
	return pairing.Entrants(rules, limits, func(string) {}), nil
}

func (m *measurement) matchesTable(ctx context.Context) error {
	const openingPlies = 4
	fmt.Println("| rules | against the release |\n|---|---|")
	for _, rules := range m.rulesOr(mainRules) {
		entrants, err := m.engines(rules, solver.Limits{Time: m.moveTime})
		if err != nil {
			return err
		}
		games := match.Match{Entrants: entrants, Pairs: (m.games + 1) / 2, Concurrency: m.threads}
		if games.Openings, err = (match.Generator{Rules: rules, Plies: openingPlies, Seed: m.seed}).Balanced(ctx, games.Pairs); err != nil {
			return err
		}
		standing := games.Run(ctx)
		for i, conduct := range standing.Conduct {
			if conduct.Forfeits != (match.Conduct{}).Forfeits {
				return fmt.Errorf("%s forfeited games", entrants[i].Name)
			}
		}
		fmt.Printf("| `%v` | %v |\n", rules, standing.Score)
	}
	return ctx.Err()
}

func (m *measurement) techniquesTable(ctx context.Context) error {
	fmt.Println("| technique | with it against without |\n|---|---|")
	full := sparring.Side{Network: nnue.Value(game.CodinGame), Nodes: m.nodes}
	for technique := estimate.Technique(1); technique < estimate.AllTechniques; technique <<= 1 {
		if !strings.Contains(technique.String(), m.technique) {
			continue
		}
		games := sparring.Match{Sides: [2]sparring.Side{full, full}, Mix: []game.Rules{game.CodinGame}, Pairs: (m.games + 1) / 2, Seed: m.seed, Threads: m.threads}
		games.Sides[1].Without = technique
		score, err := games.Run(ctx)
		if err != nil {
			return err
		}
		fmt.Printf("| %v | %v |\n", technique, score)
	}
	return nil
}
