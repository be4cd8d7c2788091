package match

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Match describes a match. Every score is from the view of the first entrant.
type Match struct {
	Entrants [2]Entrant
	// Openings are used in order, and again from the first if Pairs is larger.
	// There must be at least one.
	Openings []Line
	Pairs    int
	// Concurrency is the number of games played at once; 0 means one.
	Concurrency int
	Allowance   Allowance
	// OnPair, if not nil, is given each finished pair and the standing that
	// includes it, never from two goroutines at once. It returns false to end the match.
	OnPair func(Pair, Standing) bool
}

// Pair is an opening played twice. In Games[i], entrant i has X.
type Pair struct {
	// Number counts from 1.
	Number int
	Games  [2]Game
}

// EntrantOf returns the entrant that has a side in the first (0) or second (1) game of a pair.
func EntrantOf(gameIndex int, side game.Side) int { return gameIndex ^ int(side) }

// Standing sums up the finished pairs.
type Standing struct {
	Score
	// Conduct is by entrant.
	Conduct [2]Conduct
}

// Conduct sums up how an entrant behaved.
type Conduct struct {
	// Forfeits counts games by Fault.
	Forfeits     [IllegalMove + 1]int
	LeftOpenings int
	Times        Times
}

// Run plays the match until it is over or ctx ends. Unfinished pairs do not count.
func (m *Match) Run(ctx context.Context) Standing {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		standing Standing
		scoring  sync.Mutex
		begun    atomic.Int64
		workers  sync.WaitGroup
	)
	record := func(pair Pair) {
		scoring.Lock()
		defer scoring.Unlock()
		if ctx.Err() != nil {
			return
		}
		standing.add(pair)
		if m.OnPair != nil && !m.OnPair(pair, standing) {
			cancel()
		}
	}
	for range min(max(m.Concurrency, 1), m.Pairs) {
		workers.Go(func() {
			for n := int(begun.Add(1)); n <= m.Pairs && ctx.Err() == nil; n = int(begun.Add(1)) {
				record(m.playPair(ctx, n))
			}
		})
	}
	workers.Wait()
	return standing
}

func (m *Match) playPair(ctx context.Context, number int) Pair {
	pair := Pair{Number: number}
	opening := m.Openings[(number-1)%len(m.Openings)]
	for i := 0; i < len(pair.Games) && ctx.Err() == nil; i++ {
		bySide := [2]Entrant{m.Entrants[EntrantOf(i, game.X)], m.Entrants[EntrantOf(i, game.O)]}
		pair.Games[i] = playGame(ctx, bySide, opening, m.Allowance)
	}
	return pair
}

func (s *Standing) add(pair Pair) {
	halfPoints := 0
	for i, g := range pair.Games {
		switch g.Result {
		case game.Drawn:
			s.Draws++
			halfPoints++
		case game.WonBy(game.Side(i)):
			s.Wins++
			halfPoints += 2
		default:
			s.Losses++
		}
		for side := game.X; side <= game.O; side++ {
			s.Conduct[EntrantOf(i, side)].add(&g, side)
		}
	}
	s.Pairs[halfPoints]++
}

func (c *Conduct) add(g *Game, side game.Side) {
	c.Times.add(g.Times[side])
	if g.LeftOpening[side] {
		c.LeftOpenings++
	}
	if g.Forfeit != nil && g.Forfeit.Side == side {
		c.Forfeits[g.Forfeit.Fault]++
	}
}
