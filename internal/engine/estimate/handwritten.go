package estimate

import "github.com/uttt-analyze/uttt-analyze/game"

// handwritten scores a position without a network, from each side's rough chance
// of every big line. Training needs it to label its first round.
func handwritten(p *game.Position) Score {
	const lineWeight, boardWeight, freeMove = 3.0, 0.9, 0.25
	me := p.ToMove()
	var chances [2][9]float32
	var boards float32
	for board := range 9 {
		mine, theirs := boardChances(p, me, board)
		chances[0][board], chances[1][board] = mine, theirs
		boards += mine - theirs
	}
	logit := lineWeight * (lineChances(&chances[0]) - lineChances(&chances[1]))
	if p.Rules() == game.CodinGame {
		logit += boardWeight * boards
	}
	if p.Forced() == game.Free {
		logit += freeMove
	}
	return Score(logit * LogitScale)
}

func boardChances(p *game.Position, me game.Side, board int) (mine, theirs float32) {
	const tie = 2
	if p.Decided().Has(board) {
		return float32(p.Claimed(me) >> board & 1), float32(p.Claimed(me.Other()) >> board & 1)
	}
	myMarks, theirMarks := p.Marks(me, board), p.Marks(me.Other(), board)
	mine, theirs = hold(myMarks, theirMarks), hold(theirMarks, myMarks)
	if p.Playable().Has(board) && p.Threats(me).Has(board) {
		mine *= 2
	}
	total := mine + theirs + tie
	if p.Rules().TiesCountForBoth() {
		mine, theirs = mine+tie, theirs+tie
	}
	return mine / total, theirs / total
}

// hold weighs a side's open lines in a small board by the marks in them.
func hold(mine, theirs game.Mask) float32 {
	weights := [4]float32{0.5, 2, 9}
	var sum float32
	for _, line := range game.Lines() {
		if line&theirs == 0 {
			sum += weights[(line&mine).Count()&3]
		}
	}
	return sum
}

func lineChances(c *[9]float32) float32 {
	return c[0]*c[1]*c[2] + c[3]*c[4]*c[5] + c[6]*c[7]*c[8] +
		c[0]*c[3]*c[6] + c[1]*c[4]*c[7] + c[2]*c[5]*c[8] +
		c[0]*c[4]*c[8] + c[2]*c[4]*c[6]
}
