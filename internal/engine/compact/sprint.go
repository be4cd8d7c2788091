package compact

import (
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// A sprint is a depth-first search for a small proof that one side, the runner, succeeds. It tries
// all the opponent's moves, but only the two of the runner's that the hunch likes best. So it proves
// nothing by failing. It keeps up only what the runner sees: its patterns, big board and key.

// Memory is what a sprint wants of the table.
type Memory interface {
	Prefetch(key game.Key)
	Recall(key game.Key) proved.Value
	// Keep is told of a proof that took so many steps. Even one of a single step repays its place.
	Keep(key game.Key, v proved.Value, steps int)
}

// Sprinter is what one thread's sprints have learnt, and their room.
type Sprinter struct {
	hunch hunch
	plans [1 << planBits]plan
	// choices is by the number of the runner's moves on the path, and replies is a stack.
	choices [game.MaxPlies/2 + 2]choice
	replies [game.MaxPlies * (game.MaxPlies + 3) / 4]reply

	memory Memory
	// stepsLeft is how many more positions may be searched, and most the dearest move that is worth a try.
	stepsLeft int
	most      Dearness
}

// NewSprinter returns one that is untaught.
func NewSprinter(memory Memory) *Sprinter { return &Sprinter{memory: memory} }

// Forget makes the sprinter untaught again.
func (s *Sprinter) Forget() { s.hunch = hunch{} }

// Learnt returns the memory of what it has learnt, to be saved or restored.
func (s *Sprinter) Learnt() []byte { return memory.Bytes(unsafe.Slice(&s.hunch, 1)) }

// reply is a position after a move of the opponent's.
type reply struct {
	big view
	// key leaves out the forced board.
	key   game.Key
	needs tactics.Needs
	board small
	move  game.Move
}

func (r *reply) fullKey() game.Key {
	forced := r.move.Cell() | int(-(r.big.bigBoard >> (shutBoards + r.move.Cell()) & 1))
	return r.key.Xor(forcedKeys[forced&15])
}

// place is how far a sprint has come: a ply of the path, and what it has used of the sprinter's room.
type place struct{ ply, choices, replies int }

// Sprint tries to prove that the side to move succeeds, or else that it fails, in about so many steps and
// by moves no dearer than the most. It returns the value, which is open if it has no proof, and the steps taken.
// Static tests must not answer the question about the position itself.
func (c *Position) Sprint(s *Sprinter, succeeds bool, steps int, most Dearness) (proved.Value, int) {
	f, start := &c.frames[c.ply], place{ply: c.ply}
	s.stepsLeft, s.most = steps, most
	if succeeds {
		c.choose(s, start, f.big[f.toMove&1], f.playable())
		if score, move := c.findMove(s, start, f.big[f.toMove&1], f.keys[f.toMove&1]); move != game.NoMove {
			return proved.AtLeast(score).With(move), 1 + steps - s.stepsLeft
		}
	} else if score, ok := c.refuteAll(s, start, f.big[f.toMove&1^1], f.playable(), f.keys[f.toMove&1^1]); ok {
		return proved.AtMost(score).WithAnyMove(), 1 + steps - s.stepsLeft
	}
	return proved.Open(), 1 + steps - s.stepsLeft
}

// choose readies the runner's choice for findMove. An only move is not rated, and its choice has no sources.
func (c *Position) choose(s *Sprinter, at place, big view, playable game.Mask) {
	f, all := &c.frames[at.ply], &s.choices[at.choices]
	danger, _ := c.danger(f, big)
	if playable&(playable-1) == 0 {
		if only := c.worthTrying(f, big.set(shutBoards), danger, playable.First()); only != 0 && only&(only-1) == 0 {
			all.count, all.sources[0].here, all.best, all.second = 0, playable, rank(optionOf(0, only.First())), noRank
			return
		}
	}
	c.rate(s, f, big, danger, playable, all)
}

// findMove returns a move with which the runner succeeds and the least that it scores, or NoMove.
func (c *Position) findMove(s *Sprinter, at place, big view, key game.Key) (proved.Score, game.Move) {
	f, next, all := &c.frames[at.ply], &c.frames[at.ply+1], &s.choices[at.choices]
	me := f.toMove & 1
	for best, second := all.best, all.second; best.dearness() <= s.most; best, second = second, noRank {
		move, before := all.move(best.option()), s.stepsLeft
		board, cell := move.Board(), move.Cell()
		old, empty, marks := c.patterns[me][board], c.empty[board], c.marks[me][board]
		marked := c.boards.of[(old+mySteps.in(old)[cell])&patternMask]
		c.patterns[me][board], c.empty[board], c.marks[me][board] = marked.pattern(), marked.empty(), marks|1<<cell
		if c.limited {
			next.needs = f.needs.Minus(c.needsIn(board, old, f.attacking)).Plus(c.needsIn(board, marked.pattern(), f.attacking))
		}
		after, keys := big.with(board, marked), &patternKeys[board]
		score, ok := c.refuteAll(s, place{at.ply + 1, at.choices + 1, at.replies}, after, after.playable(cell), key.Xor(keys.of(old)).Xor(keys.of(marked.pattern())))
		c.patterns[me][board], c.empty[board], c.marks[me][board] = old, empty, marks
		if all.count > 0 {
			s.hunch.learnOutcome(all, best, before-s.stepsLeft, ok)
		}
		if ok {
			return score.OfMove(), move
		}
		if s.stepsLeft <= 0 {
			break
		}
	}
	return 0, game.NoMove
}

// refuteAll reports whether it has proved that the runner's opponent fails, and returns the most that it can score.
func (c *Position) refuteAll(s *Sprinter, at place, big view, playable game.Mask, key game.Key) (proved.Score, bool) {
	f, next, theirs := &c.frames[at.ply], &c.frames[at.ply+1], big.turned()
	if theirs.omens()&f.omens != 0 {
		if score, ok := c.ending(f, theirs.bigBoard); ok {
			return score, score < f.target
		}
	}
	if c.limited {
		if plies := c.fewestPlies(f, theirs.bigBoard, playable); plies > f.plies {
			return f.attackerWinsIn(plies), f.attacking
		}
	}
	if c.parried(f, theirs.bigBoard) {
		return 0, true
	}
	if playable&(theirs.deciders()|f.myClinch.opponents(big)) != 0 {
		return 0, false
	}
	s.stepsLeft--
	replies, failure := c.listReplies(s, at, big, playable, key)
	if failure >= f.target || len(replies) > max(s.stepsLeft, 0) {
		return 0, false
	}
	me, below := next.toMove&1, place{at.ply + 1, at.choices, at.replies + len(replies)}
	for i := range replies {
		r := &replies[i]
		board, cell := r.move.Board(), r.move.Cell()
		old, empty, marks := c.patterns[me][board], c.empty[board], c.marks[me^1][board]
		c.patterns[me][board], c.empty[board], c.marks[me^1][board], next.needs = r.board.pattern(), r.board.empty(), marks|1<<cell, r.needs
		least, ok := c.refute(s, below, r)
		c.patterns[me][board], c.empty[board], c.marks[me^1][board] = old, empty, marks
		if !ok {
			return 0, false
		}
		failure = max(failure, least.OfMove())
	}
	return failure, true
}

// refute reports whether the runner is proved to succeed after a reply that has been marked, and returns the least that it scores.
func (c *Position) refute(s *Sprinter, at place, r *reply) (proved.Score, bool) {
	// The table seldom knows the answer, so the hunch goes first, while the entry is on its way to the cache.
	c.choose(s, at, r.big, r.big.playable(r.move.Cell()))
	known, target, before := s.memory.Recall(r.fullKey()), c.frames[at.ply].target, s.stepsLeft
	if known.Decides(target) {
		return known.Lower, known.Lower >= target
	}
	s.stepsLeft--
	score, move := c.findMove(s, at, r.big, r.key)
	// Crossed bounds are left for the full search to report.
	if known = known.Merge(proved.AtLeast(score).With(move)); move == game.NoMove || known.Crossed() {
		return 0, false
	}
	s.memory.Keep(r.fullKey(), known, before-s.stepsLeft)
	return known.Lower, known.Lower >= target
}

// listReplies is Expand for the runner's opponent.
func (c *Position) listReplies(s *Sprinter, at place, big view, playable game.Mask, key game.Key) ([]reply, proved.Score) {
	f, next := &c.frames[at.ply], &c.frames[at.ply+1]
	me, replies := next.toMove&1, s.replies[at.replies:at.replies]
	danger, failure := c.danger(f, big.turned())
	for ; playable != 0; playable &= playable - 1 {
		board := playable.First() & 15
		old, empty, marks, otherBoards := c.patterns[me][board], c.empty[board], c.marks[me^1][board], f.needs
		cells, keys := c.worthTrying(f, big.set(shutBoards), danger, board), &patternKeys[board]
		if c.limited {
			otherBoards = otherBoards.Minus(c.needsIn(board, old, next.attacking))
		}
		for by := theirSteps.in(old); cells != 0 && failure < f.target; cells &= cells - 1 {
			cell := cells.First() & 15
			marked := c.boards.of[(old+by[cell])&patternMask]
			c.patterns[me][board], c.empty[board], c.marks[me^1][board] = marked.pattern(), marked.empty(), marks|1<<cell
			if c.limited {
				next.needs = otherBoards.Plus(c.needsIn(board, marked.pattern(), next.attacking))
			}
			after := big.with(board, marked)
			if score, settled := c.assess(next, after, cell, nil); settled {
				failure = max(failure, score.OfMove())
				continue
			}
			replies = replies[:len(replies)+1]
			r := &replies[len(replies)-1]
			r.big, r.key, r.needs, r.board, r.move = after, key.Xor(keys.of(old)).Xor(keys.of(marked.pattern())), next.needs, marked, game.NewMove(board, cell)
			s.memory.Prefetch(r.fullKey())
		}
		c.patterns[me][board], c.empty[board], c.marks[me^1][board] = old, empty, marks
	}
	return replies, failure
}
