package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// mistakesTable counts how often each program's move throws away a proved win or draw.
func (m *measurement) mistakesTable(ctx context.Context) error {
	prover, err := solver.New(solver.Options{Threads: 1})
	if err != nil {
		return err
	}
	defer prover.Close()
	fmt.Println("| rules | positions | our mistakes | the release's | of these, by both |\n|---|--:|--:|--:|--:|")
	ruleSets := m.rulesOr(mainRules)
	for i, rules := range ruleSets {
		positions := (m.positions + i) / len(ruleSets)
		mistakes, err := m.countMistakes(ctx, prover, rules, positions)
		if err != nil {
			return err
		}
		fmt.Printf("| `%v` | %d | %d | %d | %d |\n", rules, positions, mistakes[0], mistakes[1], mistakes[2])
	}
	return nil
}

// countMistakes returns those of each program, and those of both.
func (m *measurement) countMistakes(ctx context.Context, prover *solver.Solver, rules game.Rules, positions int) (mistakes [3]int, err error) {
	entrants, err := m.engines(rules, solver.Limits{Nodes: m.nodes})
	if err != nil {
		return mistakes, err
	}
	random := rand.New(rand.NewPCG(m.seed, uint64(rules)))
	for positions > 0 && ctx.Err() == nil {
		line, result, ok := m.hardPosition(ctx, prover, rules, random)
		if !ok {
			continue
		}
		p, erred := line.Position(), 0
		for i, entrant := range entrants {
			move, err := moveOf(ctx, entrant, line)
			if err != nil {
				return mistakes, err
			}
			if _, keeps := prover.Secure(ctx, p.After(move), p.ToMove(), result); !keeps {
				mistakes[i]++
				erred++
			}
		}
		mistakes[2] += erred / 2
		positions--
	}
	return mistakes, ctx.Err()
}

// hardPosition goes back from the end of a fresh game, to the first position that is not lost and
// whose proof takes a tenth of the limit or more. It returns the least score that keeps the result.
func (m *measurement) hardPosition(ctx context.Context, prover *solver.Solver, rules game.Rules, random *rand.Rand) (line match.Line, result solver.Score, ok bool) {
	const nodesPerMove = 500
	prover.Clear()
	line.Start = game.Start(rules)
	line.Moves, _ = selfPlay(ctx, prover, rules, nodesPerMove, random)
	for ply := range slices.Backward(line.Moves) {
		line.Moves = line.Moves[:ply]
		a := prover.Solve(ctx, line.Position(), solver.Request{Goal: solver.GoalResult, Limits: solver.Limits{Nodes: m.proofNodes}})
		if !a.Result().Settled() {
			break
		}
		if a.Nodes >= m.proofNodes/10 && a.Lower >= 0 {
			return line, min(a.Lower, solver.WinIn(game.MaxPlies)), true
		}
	}
	return line, 0, false
}

// moveOf starts the program anew, so that it knows nothing of other positions.
func moveOf(ctx context.Context, entrant match.Entrant, line match.Line) (game.Move, error) {
	player, err := entrant.New(ctx)
	if err != nil {
		return game.NoMove, err
	}
	if closer, ok := player.(io.Closer); ok {
		defer func() { _ = closer.Close() }()
	}
	return player.Move(ctx, line)
}
