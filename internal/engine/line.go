package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// provedLine returns a line to the end of the game for a move whose result is
// settled. If the bounds are exact, both sides play perfectly in it; otherwise
// the winner keeps within them. It stops short only if the job runs out, or if
// the bounds turn out to be false.
func (j *job) provedLine(p game.Position, first game.Move, b proved.Bounds) []game.Move {
	line, at, rest := make([]game.Move, 0, 24), p, b
	for move, ok := first, true; ok; move, ok = j.provedMove(&at, rest) {
		line = append(line, move)
		if at.Play(move); at.Status() != game.Ongoing {
			break
		}
		rest = rest.AfterMove()
	}
	if ends, agrees := b.EndsAsProved(p, line); ends != agrees {
		j.contradict(&p)
	}
	return line
}

func (j *job) provedMove(p *game.Position, b proved.Bounds) (game.Move, bool) {
	if b.Upper < 0 && !b.Exact() {
		return j.stubbornMove(p), true
	}
	move, holds, answered := j.secure(p, p.ToMove(), b.Lower)
	if answered && (!holds || p.Check(move) != nil) {
		j.contradict(p)
		return game.NoMove, false
	}
	return move, holds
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

// moveOf returns a move that secures the value's lower bound.
func moveOf(p *game.Position, v proved.Value) game.Move {
	if v.Move != game.NoMove {
		return v.Move
	}
	// Any move will do, but a line reads better without a blunder.
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		if cells := tactics.Candidates(p, boards.First()); cells != 0 {
			return game.NewMove(boards.First(), cells.First())
		}
	}
	return tactics.AnyMove(p)
}
