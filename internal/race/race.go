// Package race decides how soon X can force a win under the original rules, by
// a search that counts the moves X still needs.
package race

import (
	"context"
	"errors"
	"math/bits"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/proof"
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
	goal    Goal
	frames  [game.MaxPlies][game.MaxPlies]child
}

type child struct {
	position    game.Position
	needs       needs
	move        game.Move
	need, merit int
}

// New returns a search whose table takes so many bytes.
func New(tableBytes int64) *Race {
	return &Race{table: make(table, max(1, tableBytes/bucketBytes)), needs: needTable()}
}

// Wins reports whether X reaches the goal. If the context ends first, it returns
// the context's error, and a later call goes on from there.
func (r *Race) Wins(ctx context.Context, p game.Position, goal Goal) (bool, error) {
	if p.Rules() != game.Original {
		return false, errors.New("the search counts moves only under the original rules")
	}
	goal.Deadline = min(goal.Deadline, game.MaxPlies)
	if p.Status() != game.Ongoing || p.Ply() >= goal.Deadline {
		return p.Status() == game.XWon && p.Ply() <= goal.Deadline, nil
	}
	r.ctx, r.stopped, r.goal = ctx, false, goal
	wins := r.search(&p, r.needs.of(&p), p.Ply(), game.NoMove)
	if r.stopped {
		return false, ctx.Err()
	}
	return wins, nil
}

// Chooser plays X's moves toward a goal that X reaches. It leaves a move that
// wins at once to proof.Build, which never asks for one.
func (r *Race) Chooser(ctx context.Context, goal Goal) proof.Chooser {
	return func(p game.Position, _ bool) (game.Move, bool) {
		r.goal = goal
		toTry, _ := r.expand(&p, r.needs.of(&p), p.Ply())
		rate(&p, toTry, game.NoMove)
		for i := range toTry {
			next := pickBest(toTry[i:])
			if wins, _ := r.Wins(ctx, next.position, goal); wins {
				return next.move, true
			}
		}
		return game.NoMove, false
	}
}

// search's answer means nothing once r.stopped is set.
func (r *Race) search(p *game.Position, n needs, ply int, last game.Move) bool {
	const nodesPerCheck = 1 << 14
	if r.Nodes++; r.Nodes%nodesPerCheck == 0 && r.ctx.Err() != nil {
		r.stopped = true
		return false
	}
	if r.goal.Cells == game.Full && oftenMirrored(p, ply) {
		canonical, symmetry := p.Canonical()
		p, n, last = &canonical, r.needs.of(&canonical), last.Transform(symmetry)
	}
	xMoves := p.ToMove() == game.X
	children, moverSucceeds := r.expand(p, n, ply)
	if moverSucceeds || len(children) == 0 {
		return moverSucceeds == xMoves
	}
	// What holds with some cells need not hold with others.
	known := r.table.find(p.Key().Xor(game.Key{Check: uint64(r.goal.Cells)}))
	if wins, settled := known.settles(r.goal.Deadline); settled {
		return wins
	}
	before := r.Nodes
	rate(p, children, last)
	for i := range children {
		next := pickBest(children[i:])
		wins := r.search(&next.position, next.needs, ply+1, next.move)
		if r.stopped {
			return false
		}
		if wins == xMoves {
			moverSucceeds = true
			break
		}
	}
	r.record(known, moverSucceeds == xMoves, r.Nodes-before)
	return moverSucceeds == xMoves
}

// oftenMirrored reports whether mirror images meet often enough to pay for a
// canonical form: in the first moves, and while O has only played in the centre.
func oftenMirrored(p *game.Position, ply int) bool {
	const firstPlies, centre = 6, 4
	return ply <= firstPlies || p.Marks(game.O, centre).Count() == ply/2
}

// expand returns the moves that need a search, or reports that one of them
// serves the mover with none.
func (r *Race) expand(p *game.Position, n needs, ply int) (children []child, moverSucceeds bool) {
	xMoves := p.ToMove() == game.X
	movesLeft := (r.goal.Deadline - ply) / 2 // X's, after this ply
	if xMoves {
		movesLeft = (r.goal.Deadline - ply - 1) / 2
	}
	children = r.frames[ply][:0]
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		for cells := p.Empty(board); cells != 0; cells &= cells - 1 {
			c := &children[:len(children)+1][len(children)]
			c.move, c.position, c.needs = game.NewMove(board, cells.First()), *p, n
			c.position.Play(c.move)
			c.needs[board] = r.needs.in(&c.position, board)
			need := c.needs.fewest()
			if !xMoves {
				need = c.needs.fewestFrom(c.position.Forced())
			}
			status := c.position.Status()
			switch {
			case status == game.XWon:
				return nil, true
			case xMoves && !r.goal.Cells.Has(c.move.Cell()):
			case status == game.Ongoing && need <= movesLeft:
				c.need = need
				children = children[:len(children)+1]
			case !xMoves:
				return nil, true
			}
		}
	}
	return children, false
}

func (r *Race) record(e entry, wins bool, nodes uint64) {
	if wins {
		e.WinBy = uint8(r.goal.Deadline)
	} else {
		e.NoWinBy = uint8(r.goal.Deadline)
	}
	e.Work = max(e.Work, uint8(bits.Len64(nodes)))
	r.table.keep(e)
}
