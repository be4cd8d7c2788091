package train

import (
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

// A refiner learns from a search of each move that looks like a contender. A game's own moves
// would not do: a search has picked them, and so they are better than they look.

func (pl *player) labelForks(mix []game.Rules, count int) []fit.Fork {
	forks := make([]fit.Fork, 0, count+game.MaxPlies)
	for len(forks) < count {
		path := pl.playForks(pick(pl.random, mix))
		backUp(path, pl.recipe.Lambda)
		for i := range path {
			if path[i].Count > 0 {
				forks = append(forks, path[i].Fork)
			}
		}
	}
	return forks
}

// crossing is a position of a game, and which of its labelled moves was played, if it has any.
type crossing struct {
	fit.Fork
	played int
}

// playForks plays a game until it is as good as decided, or a little past where a refiner is asked.
func (pl *player) playForks(rules game.Rules) (path []crossing) {
	// Openings are much alike, so half of their positions are passed over.
	const openingPlies, leastRoom, decided = 14, nnue.RefinedRoom - 3, estimate.LogitScale * 7 / 2
	randomPlies, strayChance := pl.startGame()
	p := game.Start(rules)
	for p.Ply() < randomPlies && p.Status() == game.Ongoing {
		p.Play(pick(pl.random, p.Moves()))
	}
	for tactics.MostPlies(&p) >= leastRoom {
		if static, over := pl.searcher.Static(&p); over || max(static, -static) > decided {
			break
		}
		moves := p.Moves()
		scores := pl.searcher.Glance(&p, moves)
		best := slices.Index(scores, slices.Max(scores))
		if scores[best].SeenToEnd() {
			break
		}
		here, move := crossing{}, moves[best]
		if p.Ply() >= openingPlies || pl.random.IntN(2) == 0 {
			here.Fork = pl.labelFork(&p, moves, scores[best])
		}
		if here.Count > 0 {
			if here.played = here.best(); pl.random.Float64() < strayChance {
				here.played = pl.random.IntN(int(here.Count))
			}
			move = here.Moves[here.played].Move
		}
		path = append(path, here)
		p.Play(move)
	}
	return path
}

// labelFork searches the moves that are within their doubt of the best score, and a few others.
func (pl *player) labelFork(p *game.Position, moves []game.Move, best estimate.Score) fit.Fork {
	const oneOtherIn = 12
	fork := fit.Fork{Sketch: nnue.SketchOf(p)}
	for _, i := range pl.random.Perm(len(moves)) {
		next := p.After(moves[i])
		view, most, open := pl.searcher.View(&next)
		if !open || most < best && pl.random.IntN(oneOtherIn) > 0 {
			continue
		}
		fork.Moves[fork.Count] = fit.LabelledMove{Move: moves[i], View: view, Searched: [nnue.GuideFields]int16{int16(pl.search(&next).Score)}}
		if fork.Count++; fork.Count == fit.MovesOfAFork {
			break
		}
	}
	return fork
}

// best returns the labelled move that leaves the opponent least.
func (c *crossing) best() (best int) {
	for i, m := range c.Moves[:c.Count] {
		if m.Searched[nnue.ScoreOutput] < c.Moves[best].Searched[nnue.ScoreOutput] {
			best = i
		}
	}
	return best
}

// backUp mixes the label of each move that was played with that of the best reply, as TD(λ) does.
func backUp(path []crossing, lambda float64) {
	for i := len(path) - 2; i >= 0; i-- {
		played, next := &path[i].Moves[path[i].played], &path[i+1]
		if searched := estimate.Score(played.Searched[nnue.ScoreOutput]); path[i].Count > 0 && next.Count > 0 && !searched.SeenToEnd() {
			reply := -estimate.Score(next.Moves[next.best()].Searched[nnue.ScoreOutput])
			expected := lambda*reply.Expected() + (1-lambda)*searched.Expected()
			played.Searched[nnue.ScoreOutput] = int16(math.Round(estimate.LogitScale * logitOf(expected)))
		}
	}
}
