package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// traits are a move's places in the hunch. They only steer, so they may be slightly wrong where that is quicker.
type traits struct {
	// These mean the same in any position: what the move does to its
	// board, what is at stake where it sends the opponent, and the replies there.
	effect, target, replies uint16
	move                    game.Move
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

// choice is the traits of a position and of its moves.
type choice struct {
	// moves has room for all, and a size that spares a bounds check.
	moves [128]traits
	// standing is both sides' big lines, and bigBoard a hash.
	standing uint16
	bigBoard uint32
}

// plan is what the big board's claims and hopes make of each board.
type plan struct {
	of bigBoard
	// stakes has two bits for each side: 0 off its open lines, or else 1 and the claims
	// on the best of them. A fifth says that all the opponent's lines need the board.
	stakes [16]uint8
	// wanted holds the boards with a stake, and standing sums up both sides' lines in a number below 144.
	wanted   game.Mask
	standing uint16
}

const planBits = 9

func (p *plan) draw(big bigBoard) {
	*p = plan{of: big}
	for _, side := range [...]bigBoard{big, big.turned()} {
		claims, hopes := side.set(myClaims), side.set(myHopes)
		open := tactics.LinesWithin(hopes)
		wanted, begun, completing := open.Boards()&^claims, (open&tactics.LinesMeeting(claims)).Boards()&^claims, claims.Completions()&hopes
		for board := range 9 {
			p.stakes[board] = p.stakes[board]<<2 + uint8(wanted>>board&1+begun>>board&1+completing>>board&1)
		}
		p.wanted |= wanted
		p.standing = p.standing*12 + uint16(min(open.Count(), 3)*3+count(begun != 0)+count(completing != 0))
	}
	for boards := soleBoards[big.set(theirHopes)]; boards != 0; boards &= boards - 1 {
		p.stakes[boards.First()] |= 16
	}
}

// planFor also returns the plan's hash, and a number below 8 for who attacks and how many moves it can spare.
func (c *Position) planFor(s *Sprinter, f *frame, big bigBoard) (p *plan, hash uint64, mood uint) {
	big &= claimsAndHopes
	if mood = uint(count(f.attacking)); c.limited {
		marks := (f.plies + int(mood)) >> 1
		big = big.hopingFor(f.needs.Lines.Within(marks).Boards(), f.attacking)
		mood += 2 * uint(min(max(marks-f.needs.Lines.Fewest(), 0), 3))
	}
	hash = big.hash(f.attacking)
	if p = &s.plans[hash>>(64-planBits)]; p.of != big {
		p.draw(big)
	}
	return p, hash, mood
}

// outlook is where the opponent can send a side: safely, and without giving it a capture or a free move.
type outlook struct {
	safe, quiet game.Mask
	// replies is the first of the traits that count those.
	replies uint32
}

func outlookOf(mood uint, claims, threats, shut, wanted, clinchers game.Mask) outlook {
	deciders := threats&claims.Completions() | clinchers
	return outlook{safe: ^fatalGiven(deciders, shut), quiet: ^(shut | threats&wanted), replies: uint32(replyTraits + mood&1*400 + uint(count(deciders != 0))*200)}
}

// rank is the index of a move's traits below its Dearness, so that the least is the best.
type rank int32

const noRank rank = 1 << 30

func (r rank) index() int         { return int(r & 127) }
func (r rank) dearness() Dearness { return Dearness(r >> 8) }

// rate lists the traits of the moves that are worth trying in the boards, and returns the best two.
func (c *Position) rate(s *Sprinter, f *frame, v view, danger, boards game.Mask, all *choice) (best, second rank) {
	big, rule := v.bigBoard, f.myClinch
	p, hash, mood := c.planFor(s, f, big)
	all.standing, all.bigBoard = uint16(standingTraits+mood*144+uint(p.standing)), uint32(big.hash(f.attacking)>>32)
	shared := s.hunch.ofPosition(all)
	me, claims, threats, shut := f.toMove&1, big.set(myClaims), big.set(myThreats), big.set(shutBoards)
	// These are by the low two bits of an effect: a quiet move, a threat, and a capture.
	after := [4]outlook{outlookOf(mood, claims, threats, shut, p.wanted, rule.clinchers(v))}
	best, second = noRank, noRank
	for n := rank(0); boards != 0; boards &= boards - 1 {
		board := boards.First() & 15
		here, empty, pattern, cells := game.Mask(1)<<board, c.empty[board], c.patterns[me][board], c.worthTrying(f, shut, danger, board)
		live, captures, shuts := -game.Mask(count(!pattern.Decided())), c.captures(me, big, board), here&c.shutOnceWon
		// Each cell has a bit in seven sets: four for its effect on this board, and three for its target.
		sets := bigBoard(c.builds(me, board)&live) | bigBoard(captures)<<9 | bigBoard(c.marks[me^1][board].Completions()&live)<<18 | bigBoard(c.spoilers(me, board)&live)<<27 |
			bigBoard(big.set(theirThreats))<<36 | bigBoard(threats)<<45 | bigBoard(shut|shuts&captures)<<54
		after[1] = outlookOf(mood, claims, threats|here, shut, p.wanted, rule.among(claims, threats|here, v.spoilable.mine(), big.set(theirHopes)))
		after[3] = outlookOf(mood, claims|here, threats&^here, shut|shuts, p.wanted, rule.among(claims|here, threats&^here, v.spoilable.mine()&^here, big.set(theirHopes)&^here))
		effects := ((mood*32+uint(p.stakes[board]))*4 + uint(big>>(myThreats+board)&1) + uint(big>>(theirThreats-1+board)&2)) * 16
		thisBoard := uint64(board)<<20 + uint64(pattern)
		cell, from := mixed(thisBoard+uint64(mood)<<24), mixed(thisBoard+hash)
		// Only the move to this same board sees the change.
		c.empty[board] = empty &^ here & (game.Mask(count(shuts&captures != 0)) - 1)
		for ; cells != 0; cells &= cells - 1 {
			target := cells.First() & 15
			bits := uint((sets >> target).gathered())
			a, replies, t := &after[bits&3], c.empty[target], &all.moves[n.index()]
			safe, quiet := replies&a.safe, replies&a.quiet
			t.move = game.NewMove(board, target)
			t.effect, t.target = uint16(effects+bits&15), uint16(targetTraits+(mood*16+uint(p.stakes[target]&15))*8+bits>>4)
			t.replies = uint16(uint(a.replies) + uint(safe.Count())*20 + uint(quiet.Count())*2 + bits>>6)
			t.cell, t.fromBoard = cell+uint32(target), from+uint32(target)
			t.toBoard = mixed(hash + uint64(c.patterns[me][target]) + uint64(target)<<16 + uint64(safe)<<20 + uint64(quiet)<<29)
			r := rank(shared+s.hunch.ofMove(t))<<8 | n
			best, second = min(best, r), min(second, max(best, r))
			n++
		}
		c.empty[board] = empty
	}
	return best, second
}
