package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// band adds up the positions whose estimate fell in one tenth of the scale.
type band struct {
	positions     int
	shown, scored float64
}

// calibrationTable compares estimates with the points then scored in self-play.
// Each position counts for the side that is ahead, which halves the table.
func (m *measurement) calibrationTable(ctx context.Context) error {
	var bands [5][5]band
	var group errgroup.Group
	group.SetLimit(2)
	for _, rules := range game.AllRules() {
		group.Go(func() error { return m.calibrate(ctx, rules, &bands[rules]) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	fmt.Println("| shown → scored | 50–60% | 60–70% | 70–80% | 80–90% | 90–100% |\n|---|---|---|---|---|---|")
	for rules, row := range bands {
		fmt.Printf("| `%v` |", game.Rules(rules))
		for _, b := range row {
			fmt.Printf(" %.0f → %.0f |", 100*b.shown/float64(b.positions), 100*b.scored/float64(b.positions))
		}
		fmt.Println()
	}
	return nil
}

func (m *measurement) calibrate(ctx context.Context, rules game.Rules, bands *[5]band) error {
	pl, err := newPlayer(nnue.Value(rules), 0, m.moveTime)
	if err != nil {
		return err
	}
	defer pl.table.Close()
	random := rand.New(rand.NewPCG(m.seed, uint64(rules)))
	for range m.calibrationGames {
		if err := ctx.Err(); err != nil {
			return err
		}
		estimates, points := selfPlay(pl, rules, random)
		for _, shown := range estimates {
			scored := points
			if shown < 0.5 {
				shown, scored = 1-shown, 1-points
			}
			b := &bands[min(int(shown*10)-5, len(bands)-1)]
			*b = band{b.positions + 1, b.shown + shown, b.scored + scored}
		}
	}
	return nil
}

// selfPlay returns X's estimates in a game from a random opening, and X's points.
// It leaves out those that saw the end, which eval would show as proved.
func selfPlay(pl *player, rules game.Rules, random *rand.Rand) (estimates []float64, points float64) {
	p, openingPlies := game.Start(rules), 2+random.IntN(12)
	for p.Status() == game.Ongoing {
		if moves := p.Moves(); p.Ply() < openingPlies {
			p.Play(moves[random.IntN(len(moves))])
			continue
		}
		result := pl.search(p)
		if p.ToMove() == game.O {
			result.Score = -result.Score
		}
		if !result.Score.SeenToEnd() && result.Score != 0 {
			estimates = append(estimates, result.Score.Expected())
		}
		p.Play(result.Line[0])
	}
	return estimates, map[game.Status]float64{game.XWon: 1, game.Drawn: 0.5}[p.Status()]
}
