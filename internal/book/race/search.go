package race

import "github.com/uttt-analyze/uttt-analyze/game"

// The spare moves from which a position is worth a place in the table, and from
// which O looks there for a move that is known to hold.
const tabledFrom, recalledFrom = 1, 2

// search reports whether X wins the ply's position with so many moves. Its answer
// means nothing once r.stopped is set.
func (r *Race) search(ply int, from child, left int) bool {
	const nodesPerCheck = 1 << 14
	if r.Nodes++; r.Nodes%nodesPerCheck == 0 && r.ctx.Err() != nil {
		r.stopped = true
		return false
	}
	f := &r.frames[ply]
	p, tabled := &f.position, from.spare >= tabledFrom
	if p.Status() != game.Ongoing {
		return p.Status() == game.XWon
	}
	if tabled {
		r.mirror(p, ply, &from)
		r.table.prefetch(r.key(p))
	}
	xMoves := p.ToMove() == game.X
	children, moverSucceeds := r.expand(p, from.needs, left, f.children[:0])
	if moverSucceeds || len(children) == 0 {
		return moverSucceeds == xMoves
	}
	if !tabled {
		return r.tryMoves(ply, children, from, left)
	}
	known := r.table.find(r.key(p))
	if wins, settled := known.settles(left); settled {
		return wins
	}
	if !xMoves && from.spare >= recalledFrom && r.knownToHold(p, children, left) {
		return false
	}
	before := r.Nodes
	wins := r.tryMoves(ply, children, from, left)
	if !r.stopped {
		r.table.keep(known.with(wins, left, r.Nodes-before))
	}
	return wins
}

func (r *Race) tryMoves(ply int, children []child, from child, left int) bool {
	p, next := &r.frames[ply].position, &r.frames[ply+1].position
	xMoves := p.ToMove() == game.X
	// With little to spare X nearly always fails, and then the order makes no difference.
	if len(children) > 1 && (!xMoves || from.spare > 1) {
		r.rate(p, children, from.move)
	}
	for i := range children {
		c := pickBest(children[i:])
		*next = *p
		next.Play(c.move)
		if r.search(ply+1, *c, left-count(xMoves)) == xMoves || r.stopped {
			return xMoves
		}
	}
	return !xMoves
}

// key differs by X's cells, since what holds with some need not hold with others.
func (r *Race) key(p *game.Position) game.Key { return p.Key().Xor(game.Key{Check: uint64(r.cells)}) }

// knownToHold reports whether the table has a move of O's that X does not beat.
func (r *Race) knownToHold(p *game.Position, children []child, left int) bool {
	var keys [9]game.Key
	children = children[:min(len(children), len(keys))]
	for i := range children {
		next := *p
		next.Play(children[i].move)
		keys[i] = r.key(&next)
		r.table.prefetch(keys[i])
	}
	for _, key := range keys[:len(children)] {
		if int(r.table.find(key).NoWinIn) >= left {
			return true
		}
	}
	return false
}

// mirror turns a position to its canonical image where images meet often enough
// to pay for that: in the first moves, and while O has only played in the centre.
func (r *Race) mirror(p *game.Position, ply int, from *child) {
	const firstPlies, centre = 6, 4
	if r.cells == game.Full && (ply <= firstPlies || p.Marks(game.O, centre).Count() == ply/2) {
		var symmetry game.Symmetry
		*p, symmetry = p.Canonical()
		from.needs, from.move = needsOf(p), from.move.Transform(symmetry)
	}
}
