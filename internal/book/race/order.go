package race

import "github.com/uttt-analyze/uttt-analyze/game"

// rate orders the moves. Both sides do best to send the other, again and again,
// to a board that is of no more use there. The weights change only the speed:
// O's gave the fewest nodes for the deadlines 25 and 27 from the start.
func (r *Race) rate(p *game.Position, children []child, last game.Move) {
	for i := range children {
		if c := &children[i]; p.ToMove() == game.X {
			c.merit = meritForX(p, c, last)
		} else {
			c.merit = r.meritForO(p, c, last)
		}
	}
}

func meritForX(p *game.Position, c *child, last game.Move) int {
	merit, target := 10*int(c.spare), c.move.Cell()
	if p.Shut().Has(target) {
		return merit - 20
	}
	return merit + 20*count(!p.Hopes(game.X).Has(target)) + 20*count(target == last.Board()) + 2*p.Marks(game.O, target).Count()
}

func (r *Race) meritForO(p *game.Position, c *child, last game.Move) int {
	board, target, fewest := c.move.Board(), c.move.Cell(), c.needs.Fewest()
	merit := -36*int(c.spare) - 16*fewest
	exits := p.Empty(target) &^ (game.Mask(count(target == board)) << target)
	if exits == 0 {
		return merit - 160
	}
	// Count X's replies after which O cannot send X straight back, or to any useless board.
	useless := game.Full &^ p.Shut() &^ usefulBoards(p, c.needs, fewest)
	escapes, gains := 0, 0
	for cells := exits; cells != 0; cells &= cells - 1 {
		cell := cells.First()
		returns := p.Empty(cell) &^ (game.Mask(count(cell == board || cell == target)) << target)
		escapes += count(!returns.Has(target))
		gains += count(returns&useless == 0)
	}
	if escapes == 0 {
		merit += 8*exits.Count() - 16
	}
	switch r.needs.in(p, target) {
	case 1:
		merit += 48
	case 2:
		merit += 32
	case 3:
	default:
		merit += 60
	}
	return merit + 8*count(target == last.Board()) - 16*escapes - 8*gains - 16*exits.Count()
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func pickBest(children []child) *child {
	best := 0
	for i := range children {
		if children[i].merit > children[best].merit {
			best = i
		}
	}
	children[0], children[best] = children[best], children[0]
	return &children[0]
}
