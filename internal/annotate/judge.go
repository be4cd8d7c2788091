package annotate

import (
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Mark is the sign that follows a bad move.
type Mark string

// The marks, from none to the worst.
const (
	NoMark     Mark = ""
	Inaccuracy Mark = "?!"
	Mistake    Mark = "?"
	Blunder    Mark = "??"
)

// Name returns the word for a mark, such as "blunder".
func (m Mark) Name() string {
	return map[Mark]string{Inaccuracy: "inaccuracy", Mistake: "mistake", Blunder: "blunder"}[m]
}

func markFor(fall float64) Mark {
	const slack = 1e-9 // 0.6 − 0.55 is just under 0.05 in binary
	switch fall += slack; {
	case fall >= 0.15:
		return Blunder
	case fall >= 0.10:
		return Mistake
	case fall >= 0.05:
		return Inaccuracy
	}
	return NoMark
}

// Judge compares any legal move with the others of the position.
func (f Finding) Judge(side game.Side, move game.Move) Ply {
	f.Moves = slices.Clone(f.Moves)
	f.rank(move)
	played := *f.move(move)
	ply := Ply{Side: side, Before: f, Played: played, Best: f.Moves[0]}
	ply.Best.Value = f.Value
	ply.Worsens = ceiling(played.Bounds) < floor(f.Bounds)
	ply.Keeps = !slices.ContainsFunc(f.Moves, func(other solver.MoveValue) bool {
		return other.Move != move && ceiling(other.Bounds) > floor(played.Bounds)
	})
	if !ply.Keeps && ply.Judged() && ply.Best.Move != move {
		ply.Fall = ply.Best.Expected - played.Expected
	}
	if ply.Mark = markFor(ply.Fall); ply.Worsens {
		ply.Mark = Blunder
	}
	return ply
}

// Judged is false for a move of a given opening, and for one that an interrupt
// left without a search or a proof.
func (p *Ply) Judged() bool { return !p.Opening && (!p.Before.Skipped || p.Keeps || p.Worsens) }

// proved reports whether the results of the move and of best play are both proved.
func (p *Ply) proved() bool { return settled(p.Played.Bounds) && settled(p.Best.Bounds) }

// Accuracy rates the move from 0 to 100, by the formula of lichess.org/page/accuracy.
func (p *Ply) Accuracy() float64 {
	return min(100, max(0, 103.1668*math.Exp(-0.043544*100*p.Fall)-3.1669))
}
