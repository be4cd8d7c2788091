package nnue

import (
	"encoding/binary"
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// A value network's outputs.
const (
	// ScoreOutput is the logit of the expected score for the side to move.
	ScoreOutput = iota
	// MissOutput is how far that is likely to be off, either way.
	MissOutput
	// DrawOutput is the logit of the chance of a draw.
	DrawOutput
	// DoubtOutput is how much better than it looks the move that led here may well be.
	DoubtOutput
)

// DoubtScale turns a miss or a doubt into the logarithm of so many logits. So small an
// output keeps them from crowding out the score in training.
const DoubtScale = 4

// View is a value network's outputs for the position after a move, or three of a guide's, in units of 1/ViewScale.
type View [DoubtOutput + 1]int16

// ViewScale is the View of an output of one.
const ViewScale = 1 << 8

// ViewOf reads an evaluation.
func ViewOf(e *Evaluation) View {
	const unit = OutputScale / ViewScale
	return View{int16(e.Output[0] / unit), int16(e.Output[1] / unit), int16(e.Output[2] / unit), int16(e.Output[3] / unit)}
}

func activation(x int) uint64 { return uint64(min(max(x, 0), refiner.MaxActivation)) }

// missStep is the miss as an activation.
func (v *View) missStep() uint64 { return activation(int(v[MissOutput])>>2 + ViewScale>>2) }

// Describe sets what a refiner is told of a move.
func (v *View) Describe(to *refiner.Vector, position *refiner.Position, move game.Move) {
	*to = *cellVector(position, move)
	// One wide store, since the vector code would have to wait for narrow ones.
	score := int(v[ScoreOutput])
	binary.LittleEndian.PutUint64(to[:], activation(score>>3)|activation(-score>>3)<<8|activation(score>>1)<<16|activation(-score>>1)<<24|
		v.missStep()<<32|activation(int(v[DoubtOutput])>>2+ViewScale/3)<<40|activation(int(v[DrawOutput])>>5+2*refiner.ActivationScale)<<48)
}

func cellVector(position *refiner.Position, move game.Move) *refiner.Vector {
	return &cellVectors[position.Boards[move.Board()].Cells[move.Cell()]/refiner.CellStep]
}

// cellVectors names each kind of empty cell, after the eight channels of a view.
var cellVectors = func() (table [refiner.CellKinds]refiner.Vector) {
	const uses, loop, one = 8, 8 + refiner.Uses, refiner.ActivationScale
	for use := range refiner.Uses {
		looping := &table[use+int(refiner.Loop/refiner.CellStep)]
		table[use][uses+use], looping[uses+use], looping[loop] = one, one, one
	}
	return table
}()

// CorrectionUnit returns the output by which a refiner's correction of one moves the score. It is twice
// the likely miss, so that the same few bits serve a quiet opening and a sharp endgame.
func (v *View) CorrectionUnit() int32 { return correctionUnits[v.missStep()&refiner.MaxActivation] }

var correctionUnits = func() (table [refiner.MaxActivation + 1]int32) {
	const leastMiss = -0.7
	for step := range table {
		table[step] = int32(2 * OutputScale * math.Exp(DoubtScale*max((float64(step)+0.5)/(ViewScale>>2)-1, leastMiss)))
	}
	return table
}()

// RefinedRoom is the number of playable cells from which a refiner repays its time. With
// fewer, it corrects more, but a search soon sees for itself.
const RefinedRoom = 27

// Refinement is one thread's room for Refine and RefineGuide.
type Refinement struct {
	pass     refiner.Pass
	position refiner.Position
	units    [game.MaxPlies]int32
}

// Refine corrects the score and the doubt of some moves, given the evaluations of the positions after them.
// The network must have a Refiner, and there must be a move.
func (n *Network) Refine(r *Refinement, before *Sketch, moves []game.Move, evaluations []Evaluation) {
	before.Draw(&r.position)
	r.pass.Start(n.Refiner, &r.position)
	for i := range evaluations {
		view := ViewOf(&evaluations[i])
		view.Describe(r.pass.Add(moves[i]), &r.position, moves[i])
		r.units[i] = view.CorrectionUnit()
	}
	// Self-play is strongest with less than the whole corrections, and with moves that look a
	// little better than they are, as the value network's own do. These are out of 256.
	const scoreShare, optimism, doubtShare, lessDoubt = 230, 44, 144, 20
	for i, c := range r.pass.Finish(n.Refiner) {
		score, doubt := c.First>>8*scoreShare-optimism*refiner.OutputScale>>8, c.Second>>8*doubtShare-lessDoubt*refiner.OutputScale>>8
		out := &evaluations[i].Output
		out[ScoreOutput] += int32(int64(score) * int64(r.units[i]) / refiner.OutputScale)
		out[DoubtOutput] += doubt * (OutputScale / refiner.OutputScale / DoubtScale)
	}
}
