// Package race decides how soon X can force a win under the original rules, by
// a search that counts the moves X still needs.
package race

import (
	"context"
	"errors"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
)

// Goal asks whether X can force a win by the time that the board has Deadline marks.
type Goal struct {
	Deadline int
	// Cells holds the cells of each board that X may play in, other than to win at
	// once. With fewer than all, a win is still a proof, but a failure is none.
	Cells game.Mask
}

// By returns the goal of a win by any moves.
func By(deadline int) Goal { return Goal{Deadline: deadline, Cells: game.Full} }

// Race is a full search, cut only where X has fewer moves left than marks to make.
type Race struct {
	// Nodes counts the positions searched so far.
	Nodes uint64

	table   table
	needs   *boardNeeds
	ctx     context.Context
	stopped bool
	cells   game.Mask
	frames  [game.MaxPlies + 1]frame
}

// frame is the room for one ply of the search.
type frame struct {
	position game.Position
	children [game.MaxPlies]child
}

// New returns a search whose table takes so many bytes.
func New(tableBytes int64) (*Race, error) {
	t, err := newTable(tableBytes)
	return &Race{table: t, needs: needTable()}, err
}

// Close frees the table.
func (r *Race) Close() { r.table.Release() }

// Wins reports whether X reaches the goal. If the context ends first, it returns
// the context's error, and a later call goes on from there.
func (r *Race) Wins(ctx context.Context, p game.Position, goal Goal) (bool, error) {
	if p.Rules() != game.Original {
		return false, errors.New("the search counts moves only under the original rules")
	}
	if p.Status() != game.Ongoing || goal.movesLeft(&p) == 0 {
		return p.Status() == game.XWon && p.Ply() <= goal.Deadline, nil
	}
	r.ctx, r.stopped, r.cells = ctx, false, goal.Cells
	r.frames[p.Ply()].position = p
	wins := r.search(p.Ply(), child{needs: needsOf(&p), move: game.NoMove, spare: game.MaxPlies}, goal.movesLeft(&p))
	if r.stopped {
		return false, ctx.Err()
	}
	return wins, nil
}

// movesLeft counts X's moves from the position to the deadline.
func (g Goal) movesLeft(p *game.Position) int {
	return max((min(g.Deadline, game.MaxPlies)+1)/2-(p.Ply()+1)/2, 0)
}

// Chooser plays X's moves toward a goal that X reaches. It leaves a move that
// wins at once to certificate.Build, which never asks for one.
func (r *Race) Chooser(ctx context.Context, goal Goal) certificate.Chooser {
	return func(p game.Position, _ bool) (game.Move, bool) {
		r.cells = goal.Cells
		toTry, _ := r.expand(&p, needsOf(&p), goal.movesLeft(&p), nil)
		r.rate(&p, toTry, game.NoMove)
		for i := range toTry {
			next := pickBest(toTry[i:])
			if wins, _ := r.Wins(ctx, p.After(next.move), goal); wins {
				return next.move, true
			}
		}
		return game.NoMove, false
	}
}
