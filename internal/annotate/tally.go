package annotate

import "github.com/uttt-analyze/uttt-analyze/game"

// Tally adds up verdicts on moves. The zero value is empty.
type Tally struct {
	// Moves counts those that were judged.
	Moves                            int
	Inaccuracies, Mistakes, Blunders int
	accuracySum                      float64
}

// Add counts a move, if it was judged.
func (t *Tally) Add(ply *Ply) {
	if !ply.Judged() {
		return
	}
	t.Moves++
	t.accuracySum += ply.Accuracy()
	switch ply.Mark {
	case Inaccuracy:
		t.Inaccuracies++
	case Mistake:
		t.Mistakes++
	case Blunder:
		t.Blunders++
	case NoMark:
	}
}

// Plus returns the tally of the moves of both.
func (t Tally) Plus(other Tally) Tally {
	return Tally{
		t.Moves + other.Moves, t.Inaccuracies + other.Inaccuracies, t.Mistakes + other.Mistakes,
		t.Blunders + other.Blunders, t.accuracySum + other.accuracySum,
	}
}

// Accuracy returns the mean accuracy of the moves, or false if there are none.
func (t Tally) Accuracy() (float64, bool) {
	return t.accuracySum / float64(max(t.Moves, 1)), t.Moves > 0
}

// Count returns how many of the moves have the mark.
func (t Tally) Count(mark Mark) int {
	return map[Mark]int{Inaccuracy: t.Inaccuracies, Mistake: t.Mistakes, Blunder: t.Blunders}[mark]
}

// Phase is a part of the game.
type Phase int

// Each phase but the last is phasePlies long.
const (
	Opening Phase = iota
	Middlegame
	Endgame
)

// phasePlies cuts a game of the usual length, 50 to 60 plies, into thirds.
const phasePlies = 18

// Phases returns the phases in their order.
func Phases() []Phase { return []Phase{Opening, Middlegame, Endgame} }

// PhaseOf returns the phase of a move in the position, by the marks on the board.
func PhaseOf(p game.Position) Phase { return min(Phase(p.Ply()/phasePlies), Endgame) }

func (p Phase) String() string { return [...]string{"opening", "middlegame", "endgame"}[p] }
