package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// player is the selective search alone, with no proofs and no book.
type player struct {
	table    *tt.Table
	meter    effort.Meter
	searcher *estimate.Searcher
	moveTime time.Duration
}

func newPlayer(network *nnue.Network, without estimate.Technique, moveTime time.Duration) (*player, error) {
	const tableBytes = 2 << 20
	table, err := tt.New(tableBytes)
	if err != nil {
		return nil, err
	}
	table.Grow(tableBytes)
	pl := &player{table: table, moveTime: moveTime}
	pl.searcher = estimate.New(table, &pl.meter)
	pl.searcher.Network, pl.searcher.Without = network, without
	return pl, nil
}

func (pl *player) search(p game.Position) estimate.Result {
	const pollNodes = 128
	start := time.Now()
	pl.meter.Start(func(uint64) uint64 {
		if time.Since(start) > pl.moveTime {
			return 0
		}
		return pollNodes
	})
	return pl.searcher.Deepen(&p, game.MaxPlies-p.Ply(), func(estimate.Result) bool { return true })
}

func (pl *player) Move(_ context.Context, soFar match.Line) (game.Move, error) {
	return pl.search(soFar.Position()).Line[0], nil
}

var _ io.Closer = (*player)(nil)

func (pl *player) Close() error {
	pl.table.Close()
	return nil
}

// score plays the full search against one with another network or without some techniques.
func (m *measurement) score(ctx context.Context, rules game.Rules, network *nnue.Network, without estimate.Technique) (match.Score, error) {
	const openingPlies = 6
	judge, err := newPlayer(nnue.Value(rules), 0, time.Millisecond)
	if err != nil {
		return match.Score{}, err
	}
	defer judge.table.Close()
	entrant := func(network *nnue.Network, without estimate.Technique) match.Entrant {
		return match.Entrant{New: func(context.Context) (match.Player, error) { return newPlayer(network, without, m.moveTime) }}
	}
	openings := match.Generator{Rules: rules, Plies: openingPlies, Seed: m.seed, Expected: func(p game.Position) float64 { return judge.search(p).Score.Expected() }}
	games := match.Match{
		Entrants: [2]match.Entrant{entrant(nnue.Value(rules), 0), entrant(network, without)},
		Openings: openings.Openings(m.pairs), Pairs: m.pairs, Concurrency: runtime.NumCPU(),
	}
	return games.Run(ctx).Score, ctx.Err()
}

func (m *measurement) handwrittenTable(ctx context.Context) error {
	fmt.Println("| rules | the network against the hand-written evaluation |\n|---|---|")
	for _, rules := range game.AllRules() {
		score, err := m.score(ctx, rules, nil, 0)
		if err != nil {
			return err
		}
		fmt.Printf("| `%v` | %v |\n", rules, score)
	}
	return nil
}

func (m *measurement) techniquesTable(ctx context.Context) error {
	fmt.Println("| technique | with it against without |\n|---|---|")
	for technique := estimate.Technique(1); technique < estimate.AllTechniques; technique <<= 1 {
		if !strings.Contains(technique.String(), m.technique) {
			continue
		}
		score, err := m.score(ctx, game.CodinGame, nnue.Value(game.CodinGame), technique)
		if err != nil {
			return err
		}
		fmt.Printf("| %v | %v |\n", technique, score)
	}
	return nil
}
