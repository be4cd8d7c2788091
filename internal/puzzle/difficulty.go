package puzzle

import "github.com/uttt-analyze/uttt-analyze/game"

// Difficulty grades a puzzle by its solution alone, so a grade does not change
// when the search does.
type Difficulty uint8

// The grades, easiest first.
const (
	Easy Difficulty = iota
	Medium
	Hard
	Expert
	difficulties = iota
)

func (d Difficulty) String() string {
	return [difficulties]string{"easy", "medium", "hard", "expert"}[d]
}

// difficultyOf multiplies the choices at each of the winner's turns before the
// last. A move that takes a board is tried first, so it counts as one of two at most.
func difficultyOf(p game.Position, line []game.Move) Difficulty {
	odds := 1
	for ply, m := range line[:len(line)-1] {
		next := p.After(m)
		if ply%2 == 0 {
			choices := len(p.Moves())
			if next.Won(p.ToMove()) != p.Won(p.ToMove()) {
				choices = min(choices, 2)
			}
			odds = min(odds*choices, leastOdds[Expert])
		}
		p = next
	}
	grade := Expert
	for odds < leastOdds[grade] {
		grade--
	}
	return grade
}

var leastOdds = [difficulties]int{Easy: 1, Medium: 10, Hard: 100, Expert: 1000}
