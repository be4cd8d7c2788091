package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
)

// provedLine returns a line to the end of the game for a move whose result is
// settled. If the bounds are exact, both sides play perfectly in it; otherwise
// the winner keeps within them. It stops short only if the job runs out.
func (j *job) provedLine(p game.Position, first game.Move, b proved.Bounds) []game.Move {
	line := make([]game.Move, 0, 24)
	for move, ok := first, true; ok; move, ok = j.provedMove(&p, b) {
		line = append(line, move)
		p.Play(move)
		if p.Status() != game.Ongoing {
			break
		}
		b = b.AfterMove()
	}
	return line
}

func (j *job) provedMove(p *game.Position, b proved.Bounds) (game.Move, bool) {
	if b.Upper < 0 && !b.Exact() {
		return j.stubbornMove(p), true
	}
	return j.secure(p, p.ToMove(), b.Lower)
}

// stubbornMove returns the loser's move after which the known win is longest.
func (j *job) stubbornMove(p *game.Position) game.Move {
	var room [game.MaxPlies]game.Move
	best, longest := game.NoMove, -2
	for _, move := range p.AppendMoves(room[:0]) {
		next := p.After(move)
		length := -1
		if known := j.lead.prover.Known(&next, next.ToMove()); known.Lower > 0 {
			length = known.Lower.Plies()
		}
		if length > longest {
			best, longest = move, length
		}
	}
	return best
}

// endsGame reports whether the line is played out to a finished game.
func endsGame(p game.Position, line []game.Move) bool {
	end := variation.End(p, line)
	return end.Status() != game.Ongoing
}
