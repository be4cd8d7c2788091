package compact

import "github.com/uttt-analyze/uttt-analyze/game"

// traits are a move's places in the hunch. They only steer, so they may be slightly wrong where that is quicker.
type traits struct {
	// These mean the same in any position: what the move does to its
	// board, what is at stake where it sends the opponent, and the replies there.
	effect, target, replies uint16
	// cell is a hash of the move with its board's pattern. fromBoard is that
	// for one plan, and toBoard is for the plan, the target's pattern and the replies.
	cell, fromBoard, toBoard uint32
}

// Where each kind starts, after the effects.
const (
	targetTraits   = 1 << 14
	replyTraits    = targetTraits + 1<<10
	standingTraits = replyTraits + 1<<10
	commonTraits   = 1 << 15
)

// lanes holds a number for each cell, which is also the board that it sends to. It fills a vector.
type lanes [16]uint16

// choice is a position in which the runner is to move, as the hunch sees it.
type choice struct {
	// weigh sets these traits, which are the same from any board.
	target, toTag lanes
	// sources has a size that spares a bounds check.
	sources [16]source
	count   int

	stakes [16]uint8
	// deciders includes the clinchers, and decisive holds the boards that a threat would add to them.
	deciders, decisive                               game.Mask
	threats, theirThreats, shut, shutOnceWon, wanted game.Mask
	// firstTarget and firstReplies start those traits. planPlace and planTag are the plan's hash.
	firstTarget, firstReplies, planPlace, planTag uint16

	// standing is the position's own trait: both sides' big lines.
	standing uint16

	best, second rank
}

// source is a board that the runner can play in.
type source struct {
	// weigh sets these traits.
	effect, replies, toPlace lanes

	cell, fromBoard uint32
	// cells are worth trying. The next four are the cells that have each effect.
	cells, builds, captures, blocks, spoils game.Mask
	// here is the board as a set, and decidersOnceWon what a capture makes of the deciders.
	here, decidersOnceWon game.Mask
	firstEffect           uint16
}

// option is a move of a choice: the index of its source above its cell.
type option uint8

func optionOf(source, cell int) option { return option(source<<4 | cell) }

func (all *choice) move(o option) game.Move {
	return game.NewMove(all.sources[o>>4].here.First(), int(o&15))
}

func (all *choice) traits(o option) traits {
	from, cell := &all.sources[o>>4], o&15
	return traits{
		from.effect[cell], all.target[cell], from.replies[cell],
		from.cell + uint32(cell), from.fromBoard + uint32(cell), uint32(all.toTag[cell])<<16 | uint32(from.toPlace[cell]),
	}
}

// rank is an option below its Dearness, so that the least is the best.
type rank int32

const noRank rank = 1 << 30

func (r rank) option() option     { return option(r) }
func (r rank) dearness() Dearness { return Dearness(r >> 8) }

// rate finds the traits of the moves that are worth trying in the boards, and the best two.
func (c *Position) rate(s *Sprinter, f *frame, v view, danger, boards game.Mask, all *choice) {
	big, rule := v.bigBoard, f.myClinch
	p, hash, mood := c.planFor(s, f, big)
	all.stakes, all.wanted, all.planPlace, all.planTag = p.stakes, p.wanted, uint16(hash>>32), uint16(hash>>48)
	all.standing = uint16(standingTraits + mood*144 + uint(p.standing))
	all.firstTarget, all.firstReplies = uint16(targetTraits+mood*128), uint16(replyTraits+mood&1*2*pressedReplies)
	me, claims, threats, theirHopes := f.toMove&1, big.set(myClaims), big.set(myThreats), big.set(theirHopes)
	all.threats, all.theirThreats, all.shut, all.shutOnceWon = threats, big.set(theirThreats), big.set(shutBoards), c.shutOnceWon
	all.deciders, all.decisive = big.deciders()|rule.clinchers(v), claims.Completions()|rule.among(claims, game.Full, 0, theirHopes)
	for all.count = 0; boards != 0; boards &= boards - 1 {
		board, from := boards.First()&15, &all.sources[all.count&15]
		all.count++
		here, pattern := game.Mask(1)<<board, c.patterns[me][board]
		thisBoard := uint64(board)<<20 + uint64(pattern)
		from.cell, from.fromBoard = rowOf(thisBoard+uint64(mood)<<24), rowOf(thisBoard+hash)
		from.firstEffect = uint16(((mood*32+uint(p.stakes[board]))*4 + uint(big>>(myThreats+board)&1) + uint(big>>(theirThreats-1+board)&2)) * 16)
		live := c.empty[board] & -game.Mask(count(!pattern.Decided()))
		from.here, from.builds, from.spoils = here, c.builds(me, board)&live, c.spoilers(me, board)&live
		from.captures, from.blocks = c.marks[me][board].Completions()&live, c.marks[me^1][board].Completions()&live
		from.decidersOnceWon = threats&^here&(claims|here).Completions() | rule.among(claims|here, threats&^here, v.spoilable.mine()&^here, theirHopes&^here)
		from.cells = c.worthTrying(f, all.shut, danger, board)
	}
	shared := rank(s.hunch.ofPosition(all)) << 8
	weigh(all, &s.hunch, &c.empty, &c.patterns[me])
	all.best, all.second = all.best+shared, all.second+shared
}
