// Package sparring plays the selective search against itself within one process, with no
// proofs and no book, to compare networks and techniques.
package sparring

import (
	"context"
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/match"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// Side is a way to play. Its limit is in nodes, so a busy machine does not change a result.
type Side struct {
	Network *nnue.Network
	Without estimate.Technique
	Nodes   uint64
}

// Match is two sides, and the games between them.
type Match struct {
	Sides [2]Side
	// Mix lists each rule set as often as its share of the games.
	Mix            []game.Rules
	Pairs, Threads int
	Seed           uint64
}

// Run returns the first side's score, from openings that the second finds balanced.
func (m Match) Run(ctx context.Context) (match.Score, error) {
	const openingPlies = 8
	var players pool
	defer players.close()
	judge, err := players.take(m.Sides[1])
	if err != nil {
		return match.Score{}, err
	}
	games := match.Match{Pairs: m.Pairs, Concurrency: m.Threads}
	for i, rules := range m.Mix {
		openings := match.Generator{Rules: rules, Plies: openingPlies, Seed: m.Seed + uint64(i), Expected: judge.glance}
		games.Openings = append(games.Openings, openings.Openings((m.Pairs+i)/len(m.Mix))...)
	}
	for i, side := range m.Sides {
		games.Entrants[i].New = func(context.Context) (match.Player, error) { return players.take(side) }
	}
	return games.Run(ctx).Score, ctx.Err()
}

// pool reuses players, since a short game takes less time than fresh memory does.
type pool struct {
	lock sync.Mutex
	idle []*player
	all  []*player
}

func (p *pool) take(side Side) (*player, error) {
	const tableBytes = 1 << 19
	p.lock.Lock()
	defer p.lock.Unlock()
	if len(p.idle) == 0 {
		table, err := tt.New(tableBytes)
		if err != nil {
			return nil, err
		}
		pl := &player{pool: p, table: table}
		pl.searcher = estimate.New(table, estimate.SmallMemo(), &pl.meter)
		p.idle, p.all = append(p.idle, pl), append(p.all, pl)
	}
	pl := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	pl.searcher.Network, pl.searcher.Without, pl.nodes = side.Network, side.Without, side.Nodes
	pl.table.Clear()
	return pl, nil
}

func (p *pool) close() {
	for _, pl := range p.all {
		pl.table.Close()
	}
}

type player struct {
	pool     *pool
	table    *tt.Table
	meter    effort.Meter
	searcher *estimate.Searcher
	nodes    uint64
}

func (pl *player) glance(p game.Position) float64 {
	score, _ := pl.searcher.Static(&p)
	return score.Expected()
}

func (pl *player) Move(_ context.Context, soFar match.Line) (game.Move, error) {
	p := soFar.Position()
	pl.meter.Start(effort.UpTo(pl.nodes))
	return pl.searcher.Deepen(&p, game.MaxPlies, func(r estimate.Result) bool { return !r.Score.SeenToEnd() }).Line[0], nil
}

func (pl *player) Close() error {
	pl.pool.lock.Lock()
	defer pl.pool.lock.Unlock()
	pl.pool.idle = append(pl.pool.idle, pl)
	return nil
}
