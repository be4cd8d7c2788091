// Package certificate writes and reads certificates, whose format is in
// docs/certificates.md. Package verify, not this one, is the judge of them.
package certificate

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Strategy is one side's way to win, or to not lose, from a set of positions.
type Strategy struct {
	side    game.Side
	mustWin bool
	// known holds positions with the opponent to move. The side's own moves are
	// found by looking for one that leads to such a position.
	known map[game.Key]resistance
	// symmetries is how many mirror images a look-up tries.
	symmetries game.Symmetry
}

// resistance is the opponent's longest defence.
type resistance struct {
	reply game.Move
	plies uint8
}

func (r *resistance) consider(reply game.Move, pliesAfter int) {
	if pliesAfter+1 > int(r.plies) {
		*r = resistance{reply, uint8(pliesAfter + 1)}
	}
}

func newStrategy(side game.Side, mustWin bool, symmetries game.Symmetry) *Strategy {
	return &Strategy{side: side, mustWin: mustWin, known: map[game.Key]resistance{}, symmetries: symmetries}
}

// settled reports whether the aim is met however play goes on, and the most
// plies that are left.
func (s *Strategy) settled(p *game.Position) (plies int, ok bool) {
	if status := p.Status(); status != game.Ongoing {
		return 0, status == game.WonBy(s.side) || status == game.Drawn && !s.mustWin
	}
	theirs := p.Hopes(s.side.Other())
	if theirs.HasLine() {
		return 0, false
	}
	ok = !s.mustWin
	if p.Rules() == game.CodinGame {
		lead := p.Won(s.side).Count() - theirs.Count()
		ok = lead > 0 || lead == 0 && !s.mustWin
	}
	for boards := game.Full &^ p.Shut(); boards != 0; boards &= boards - 1 {
		plies += p.Empty(boards.First()).Count()
	}
	return plies, ok
}

func image(p *game.Position, symmetry game.Symmetry) game.Position {
	if symmetry == 0 {
		return *p
	}
	return p.Transform(symmetry)
}

func anyMove(p *game.Position) game.Move {
	boards := p.Playable()
	if boards == 0 {
		return game.NoMove
	}
	return game.NewMove(boards.First(), p.Empty(boards.First()).First())
}

// defence looks up a position with the opponent to move.
func (s *Strategy) defence(p *game.Position) (resistance, bool) {
	if plies, ok := s.settled(p); ok {
		return resistance{anyMove(p), uint8(plies)}, true
	}
	for symmetry := range s.symmetries {
		mirrored := image(p, symmetry)
		if found, ok := s.known[mirrored.Key()]; ok {
			found.reply = found.reply.Transform(symmetry.Inverse())
			return found, true
		}
	}
	return resistance{}, false
}

// answer returns the side's quickest move to a settled or known position, and
// the most plies left with that move counted.
func (s *Strategy) answer(p *game.Position) (best game.Move, plies int, ok bool) {
	var buffer [game.MaxPlies]game.Move
	for symmetry := range s.symmetries {
		mirrored := image(p, symmetry)
		for _, m := range mirrored.AppendMoves(buffer[:0]) {
			next := mirrored.After(m)
			left, good := s.settled(&next)
			if !good {
				var found resistance
				found, good = s.known[next.Key()]
				left = int(found.plies)
			}
			if good && (!ok || left+1 < plies) {
				best, plies, ok = m.Transform(symmetry.Inverse()), left+1, true
			}
		}
	}
	return best, plies, ok
}

// Move returns the strategy's move or the opponent's longest defence, whoever
// is to move, and the most plies that are left.
func (s *Strategy) Move(p *game.Position) (m game.Move, plies int, ok bool) {
	if p.Status() != game.Ongoing {
		return game.NoMove, 0, false
	}
	if p.ToMove() == s.side {
		return s.answer(p)
	}
	found, ok := s.defence(p)
	return found.reply, int(found.plies), ok
}

// Proof returns what the strategy proves of a position. The line of a win or a
// loss runs to the end of the game.
func (s *Strategy) Proof(p game.Position) (solver.Proof, bool) {
	m, plies, ok := s.Move(&p)
	if !ok {
		return solver.Proof{}, false
	}
	proof := solver.Proof{Bounds: s.bounds(p.ToMove(), plies)}
	if !s.mustWin {
		if p.ToMove() == s.side {
			proof.Line = []game.Move{m}
		}
		return proof, true
	}
	for ; ok; m, _, ok = s.Move(&p) {
		proof.Line = append(proof.Line, m)
		p.Play(m)
	}
	return proof, true
}

func (s *Strategy) bounds(toMove game.Side, plies int) solver.Bounds {
	least := solver.Score(0)
	if s.mustWin {
		least = solver.WinIn(plies)
	}
	bounds := solver.Unbounded()
	if toMove == s.side {
		bounds.Lower = least
	} else {
		bounds.Upper = -least
	}
	return bounds
}
