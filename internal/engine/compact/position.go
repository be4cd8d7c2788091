// Package compact is the position as the searches keep it. A small board is the
// number of its pattern, and the big board a word, so that a few look-ups give all that
// a search wants of a move: its key, what static tests say, and the guide's inputs.
// Tests hold each of those to its plain version in game, tactics and nnue.
package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Position is the end of a path of moves from a root, and a question about it. It
// allocates nothing. Arrays of two are by the side that sees what they hold.
type Position struct {
	// These come first, where they start on a cache line. sums[ply+1] is the guide's
	// first layer at a ply, as the side that is not to move sees it.
	sums        [game.MaxPlies + 2]nnue.Row
	evaluations [game.MaxPlies]nnue.Evaluation

	patterns [2][16]nnue.Pattern
	rows     [2][16]uint32
	marks    [2][16]game.Mask
	empty    [16]game.Mask

	guide *nnue.Network
	// wipes is the guide's, from before the rows were looked up.
	wipes    uint32
	boards   *smallBoards
	rules    game.Rules
	attacker game.Side
	limited  bool
	// shutOnceWon is all boards or none, by the rules.
	shutOnceWon game.Mask
	ply         int
	frames      [game.MaxPlies + 2]frame
	root        game.Position
	rootRows    [2][16]uint32

	// Children holds the outcome of Expand, which counts them and keeps the best settled move as it goes.
	Children [game.MaxPlies]game.Move
	children int
	score    proved.Score
	settled  game.Move
}

// frame is a ply of the path.
type frame struct {
	big [2]view
	// keys leave out the forced board.
	keys  [2]game.Key
	needs tactics.Needs
	// toLine is set by fewestPlies.
	toLine int

	// move led here, and replaced these in its board.
	move        game.Move
	oldEmpty    game.Mask
	oldPatterns [2]nnue.Pattern
	oldRows     [2]uint32
	newRows     [2]uint32
	summed      bool
	forced      int8

	// The rest depends on the ply alone.
	toMove game.Side
	// attacking makes the wins of the side to move count, and defending its losses.
	attacking, defending bool
	openRace             nnue.Pattern
	// ends holds those that may answer the question, and omens their signs.
	ends  ends
	omens omens
	// myClinch is for the side to move.
	myClinch, theirClinch clinch
	// target is the least score with which the side to move succeeds.
	target proved.Score
	plies  int
}

func (f *frame) playable() game.Mask { return f.big[0].playable(int(f.forced)) }

// Reset starts a path at an ongoing position. The salt is mixed into every key. Without
// a guide there is no Evaluate.
func (c *Position) Reset(p *game.Position, q proved.Question, guide *nnue.Network, salt game.Key) {
	c.root, c.rules, c.boards, c.guide, c.ply = *p, p.Rules(), smallBoardsUnder[p.Rules()](), guide, 0
	c.shutOnceWon = game.Full * game.Mask(count(c.rules.ShutsWonBoards()))
	c.attacker, c.limited = q.Attacker, q.Plies < proved.AnyLength
	f := &c.frames[0]
	*f = frame{forced: int8(p.Forced()), summed: true}
	if c.limited {
		f.needs = tactics.NeedsOf(p, q.Attacker)
	}
	for side := range game.O + 1 {
		for board := range 9 {
			pattern := nnue.PatternOf(p, side, board)
			c.patterns[side][board], c.marks[side][board], c.empty[board] = pattern, p.Marks(side, board), c.boards.of[pattern].empty()
			f.big[side] = f.big[side].with(board, c.boards.of[pattern])
		}
		f.keys[side] = viewKey(p, side, q.Attacker).Xor(salt)
	}
	c.setRootRows()
	toMove := p.ToMove()
	for ply := range c.mostPlies() + 1 {
		f := &c.frames[ply]
		f.toMove, f.attacking, f.plies, f.target = toMove, toMove == q.Attacker, q.Plies, q.Target(toMove)
		f.defending, f.openRace = !f.attacking, nnue.OpenRace(f.attacking)
		f.myClinch, f.theirClinch = clinchOf(c.rules, q, toMove), clinchOf(c.rules, q, toMove.Other())
		if f.ends, f.omens = theyHaveWon|theyCannotWin|theyMustWin, aLineIsMade|theyHaveNoLine; f.attacking {
			f.ends, f.omens = iHaveWon|iCannotWin|iMustWin, aLineIsMade|iHaveNoLine
		}
		if c.rules == game.CodinGame {
			f.omens = ^omens(0)
		}
		if toMove = toMove.Other(); q.Plies > 0 {
			q = q.AfterMove()
		}
	}
}

func (c *Position) row(board int, pattern nnue.Pattern) uint32 {
	if c.guide == nil {
		return 0
	}
	return c.guide.BoardRow(board, pattern)
}

func (c *Position) mostPlies() (plies int) {
	for _, empty := range c.empty[:9] {
		plies += empty.Count()
	}
	return plies
}

// Play extends the path by a legal move.
func (c *Position) Play(move game.Move) {
	from, to := &c.frames[c.ply], &c.frames[c.ply+1]
	c.ply++
	board, me := move.Board(), from.toMove&1
	to.move, to.oldEmpty, to.summed = move, c.empty[board&15], false
	c.mark(from, to, me, &mySteps)
	s := c.mark(from, to, me^1, &theirSteps)
	c.empty[board&15] = s.empty()
	c.marks[me][board] |= 1 << move.Cell()
	if to.forced = int8(move.Cell()); c.empty[move.Cell()] == 0 {
		to.forced = game.Free
	}
	if c.limited {
		to.needs = from.needs.Minus(c.needsIn(board, to.oldPatterns[c.attacker&1], true)).Plus(c.needsIn(board, c.patterns[c.attacker&1][board&15], true))
	}
}

// mark shows one side the move that leads to a frame.
func (c *Position) mark(from, to *frame, side game.Side, by *steps) small {
	board, side := to.move.Board(), side&1
	old, keys := c.patterns[side][board], &patternKeys[board]
	s := c.boards.of[(old+by.in(old)[to.move.Cell()])&patternMask]
	to.big[side], to.keys[side] = from.big[side].with(board, s), from.keys[side].Xor(keys.of(old)).Xor(keys.of(s.pattern()))
	to.oldPatterns[side], c.patterns[side][board] = old, s.pattern()
	row := c.row(board, s.pattern())
	to.oldRows[side], to.newRows[side], c.rows[side][board] = c.rows[side][board], row, row
	return s
}

// Undo takes the last move back.
func (c *Position) Undo() {
	f := &c.frames[c.ply]
	board := f.move.Board()
	c.patterns[game.X][board], c.patterns[game.O][board] = f.oldPatterns[game.X], f.oldPatterns[game.O]
	c.rows[game.X][board], c.rows[game.O][board] = f.oldRows[game.X], f.oldRows[game.O]
	c.empty[board] = f.oldEmpty
	c.marks[f.toMove&1^1][board] &^= 1 << f.move.Cell()
	c.ply--
}

// Full returns the position in full. It replays the path, so it is for rare use.
func (c *Position) Full() game.Position {
	p := c.root
	for ply := 1; ply <= c.ply; ply++ {
		p.Play(c.frames[ply].move)
	}
	return p
}

// Target returns the least score with which the side to move succeeds, so many plies from the root.
func (c *Position) Target(ply int) proved.Score { return c.frames[ply].target }

// Plies returns the question's limit, so many plies from the root.
func (c *Position) Plies(ply int) int { return c.frames[ply].plies }

// Rules returns the rule set.
func (c *Position) Rules() game.Rules { return c.rules }
