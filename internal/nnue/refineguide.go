package nnue

import (
	"encoding/binary"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// GuideFields is the number of a guide's outputs for one side: the logit of its
// success, and the logarithms of the sizes of the proof that it succeeds and that it fails.
const GuideFields = 3

// GuideViewOf reads those outputs.
func GuideViewOf(out *[GuideFields]int32) View {
	const unit = OutputScale / ViewScale
	return View{int16(out[0] / unit), int16(out[1] / unit), int16(out[2] / unit)}
}

// DescribeGuide is Describe for a guide's view. It tells each field coarsely and finely.
func (v *View) DescribeGuide(to *refiner.Vector, position *refiner.Position, move game.Move) {
	*to = *cellVector(position, move)
	logit, success, failure := int(v[0]), int(v[1]), int(v[2])
	binary.LittleEndian.PutUint64(to[:], activation(logit>>4)|activation(-logit>>4)<<8|activation(logit>>2)<<16|activation(-logit>>2)<<24|
		activation(success>>5)<<32|activation(failure>>5)<<40|activation(success>>3)<<48|activation(failure>>3)<<56)
}

// RefineGuide turns a guide's views of the positions after some moves into the corrections of those views. There must be a move.
func (r *Refinement) RefineGuide(w *refiner.SideWeights, before *Sketch, moves []game.Move, views []View) {
	const unit = refiner.OutputScale / ViewScale
	before.Draw(&r.position)
	r.pass.Start(&w.Weights, &r.position)
	for i := range views {
		views[i].DescribeGuide(r.pass.Add(moves[i]), &r.position, moves[i])
	}
	for i, c := range r.pass.Finish(&w.Weights) {
		views[i][0], views[i][1] = int16(c.First/unit), int16(c.Second/unit)
	}
	for i, c := range r.pass.Read(&w.More) {
		views[i][2] = int16(c.First / unit)
	}
}
