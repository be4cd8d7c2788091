package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// tally counts positions, and the mistakes made in them through each command, by this program and by the release.
type tally struct {
	positions    int
	eval, engine [2]int
}

// problem is a position that is not lost, and the least score that keeps its result.
type problem struct {
	match.Line
	least solver.Score
}

// mistakesTable counts how often each program's move throws away a proved win or draw.
func (m *measurement) mistakesTable(ctx context.Context) error {
	prover, err := solver.New(solver.Options{Threads: 1})
	if err != nil {
		return err
	}
	defer prover.Close()
	fmt.Println("| rules | positions | our `eval` | the release's | our `engine` | the release's |\n|---|--:|--:|--:|--:|--:|")
	ruleSets := m.rulesOr(mainRules)
	for i, rules := range ruleSets {
		t, err := m.countMistakes(ctx, prover, rules, (m.positions+i)/len(ruleSets))
		if err != nil {
			return err
		}
		fmt.Printf("| `%v` | %d | %d | %d | %d | %d |\n", rules, t.positions, t.eval[0], t.eval[1], t.engine[0], t.engine[1])
	}
	return nil
}

// countMistakes draws on games between the two programs. One program's own games
// would lead to the positions that it misjudges.
func (m *measurement) countMistakes(ctx context.Context, prover *solver.Solver, rules game.Rules, positions int) (t tally, err error) {
	const openingPlies, pairsPerPosition = 6, 4
	entrants, err := m.engines(rules, solver.Limits{Nodes: m.nodes})
	if err != nil {
		return t, err
	}
	games := match.Match{Entrants: entrants, Pairs: pairsPerPosition * positions}
	if games.Openings, err = (match.Generator{Rules: rules, Plies: openingPlies, Seed: m.seed}).Balanced(ctx, games.Pairs); err != nil {
		return t, err
	}
	games.OnPair = func(pair match.Pair, _ match.Standing) bool {
		// The two games of a pair may share their positions.
		if posed, ok := m.lastProblem(ctx, prover, pair.Games[pair.Number%2].Line); ok {
			err = m.pose(ctx, prover, entrants, posed, &t)
		}
		return err == nil && t.positions < positions
	}
	games.Run(ctx)
	if err != nil {
		return t, err
	}
	return t, ctx.Err()
}

// lastProblem goes back from the end of a game, to the first position that is not lost and
// whose proof takes a tenth of the limit or more.
func (m *measurement) lastProblem(ctx context.Context, prover *solver.Solver, line match.Line) (problem, bool) {
	for ply := range slices.Backward(line.Moves) {
		line.Moves = line.Moves[:ply]
		// With the later proofs at hand, only a position in which the player erred would seem hard.
		prover.Clear()
		a := prover.Solve(ctx, line.Position(), solver.Request{Goal: solver.GoalResult, Limits: solver.Limits{Nodes: m.proofNodes}})
		if !a.Result().Settled() {
			break
		}
		if a.Nodes >= m.proofNodes/10 && a.Lower >= 0 {
			return problem{line, min(a.Lower, solver.WinIn(game.MaxPlies))}, true
		}
	}
	return problem{}, false
}

func (m *measurement) pose(ctx context.Context, prover *solver.Solver, entrants [2]match.Entrant, posed problem, t *tally) error {
	p := posed.Position()
	mistakes := func(move game.Move) int {
		if _, keeps := prover.Secure(ctx, p.After(move), p.ToMove(), posed.least); keeps {
			return 0
		}
		return 1
	}
	for i, program := range [...]string{m.program, m.release} {
		listed, err := m.evalMove(ctx, program, p)
		if err != nil {
			return err
		}
		played, err := engineMove(ctx, entrants[i], posed.Line)
		if err != nil {
			return err
		}
		t.eval[i] += mistakes(listed)
		t.engine[i] += mistakes(played)
	}
	t.positions++
	return nil
}

func (m *measurement) evalMove(ctx context.Context, program string, p game.Position) (game.Move, error) {
	out, err := exec.CommandContext(ctx, program, "eval", notation.FormatPosition(p),
		"--nodes", strconv.FormatUint(m.nodes, 10), "--threads", "1", "--no-store", "--json").Output()
	if err != nil {
		return game.NoMove, fmt.Errorf("%s eval: %w", program, err)
	}
	var answer struct{ Best string }
	if err := json.Unmarshal(out, &answer); err != nil {
		return game.NoMove, fmt.Errorf("%s eval: %w", program, err)
	}
	for _, move := range p.Moves() {
		if move.String() == answer.Best {
			return move, nil
		}
	}
	return game.NoMove, fmt.Errorf("%s eval names no legal move: %q", program, answer.Best)
}

// engineMove starts the program anew, so that it knows nothing of other positions.
func engineMove(ctx context.Context, entrant match.Entrant, line match.Line) (game.Move, error) {
	player, err := entrant.New(ctx)
	if err != nil {
		return game.NoMove, err
	}
	if closer, ok := player.(io.Closer); ok {
		defer func() { _ = closer.Close() }()
	}
	return player.Move(ctx, line)
}
