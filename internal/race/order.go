package race

import "github.com/uttt-analyze/uttt-analyze/game"

// rate orders the moves. Both sides do best to send the other, again and again,
// to a board that is of no more use there. The weights change only the speed.
func rate(p *game.Position, children []child, last game.Move) {
	for i := range children {
		c := &children[i]
		if p.ToMove() == game.X {
			c.merit = meritForX(c, last)
		} else {
			c.merit = meritForO(c, last)
		}
	}
}

func meritForX(c *child, last game.Move) int {
	merit, target := -10*c.need, c.position.Forced()
	if target == game.Free {
		return merit - 20
	}
	if c.needs[target] >= never {
		merit += 20
	}
	if target == last.Board() {
		merit += 20
	}
	return merit + 2*c.position.Marks(game.O, target).Count()
}

func meritForO(c *child, last game.Move) int {
	merit, target := 38*c.need, c.position.Forced()
	if target == game.Free {
		return merit - 40
	}
	if c.needs[target] == 0 || c.needs[target] >= never {
		merit += 40
	}
	if target == last.Board() {
		merit += 40
	}
	return merit - 5*escapes(&c.position, target) - 3*c.position.Empty(target).Count()
}

// escapes counts X's moves in the board after which O cannot send X straight back.
func escapes(p *game.Position, board int) (count int) {
	for cells := p.Empty(board); cells != 0; cells &= cells - 1 {
		if cell := cells.First(); cell == board || !p.Empty(cell).Has(board) {
			count++
		}
	}
	return count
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
