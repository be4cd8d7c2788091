// Package exact holds the searches whose answers are proofs. Both ask about one
// side, the attacker: proof-number search whether it can force a win, and
// alpha-beta whether it can within so many plies. A network chooses what they
// look at first and has no other say.
package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// Never is the length of a win that cannot be forced.
const Never = tactics.Never

// Span is what is proved about the length of the attacker's quickest forced win.
type Span struct {
	// Least is Never once there is no such win. Most is Never until there is one.
	Least, Most uint8
	// Move secures the bound that favours the side to move: Most for the attacker,
	// Least for the defender. NoMove means that any legal move does.
	Move game.Move
}

// Open is the span of which nothing is known.
func Open() Span { return Span{0, Never, game.NoMove} }

// Wins reports whether the win is proved.
func (s Span) Wins() bool { return s.Most != Never }

// Settled reports whether the win is proved or disproved.
func (s Span) Settled() bool { return s.Wins() || s.Least == Never }

// Answers reports whether the span says if the win takes at most so many plies.
func (s Span) Answers(plies int) bool { return int(s.Most) <= plies || int(s.Least) > plies }

func (s Span) merge(other Span, attacking bool) Span {
	if attacking && other.Most < s.Most || !attacking && other.Least > s.Least {
		s.Move = other.Move
	}
	s.Least, s.Most = max(s.Least, other.Least), min(s.Most, other.Most)
	return s
}

func longer(plies uint8) uint8 { return min(plies+1, Never) }

// settle returns the length of a win that needs no search to see, or Never if
// there plainly is none. It reports false if a search is needed.
func settle(p *game.Position, attacker game.Side) (plies uint8, ok bool) {
	attacking := p.ToMove() == attacker
	switch {
	case p.Status() != game.Ongoing:
		return lengthIf(p.Status() == game.WonBy(attacker), 0), true
	case tactics.CanWinNow(p):
		return lengthIf(attacking, 1), true
	case tactics.CannotWin(p, attacker):
		return Never, true
	case tactics.Doomed(p):
		return lengthIf(!attacking, 2), true
	}
	return 0, false
}

func lengthIf(wins bool, plies uint8) uint8 {
	if wins {
		return plies
	}
	return Never
}

// static returns all that is known without a search or a table.
func static(p *game.Position, attacker game.Side) Span {
	if plies, ok := settle(p, attacker); ok {
		span := Span{plies, plies, game.NoMove}
		if tactics.CanWinNow(p) {
			span.Move = tactics.WinningMove(p)
		}
		return span
	}
	span := Span{uint8(tactics.FewestPlies(p, attacker)), Never, game.NoMove}
	if span.Least == 1 && tactics.WinsOnOwnMove(p.Rules()) {
		span.Least = 3
	}
	if tactics.MustWin(p, attacker) {
		span.Most = uint8(tactics.MostPlies(p))
	}
	return span
}
