package store

import (
	"errors"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func validateProof(p game.Position, proof solver.Proof) error {
	bounds := proof.Bounds
	if !bounds.Valid() {
		return fmt.Errorf("the bounds %d to %d are impossible", bounds.Lower, bounds.Upper)
	}
	end, err := variation.Follow(p, proof.Line)
	if err != nil || end.Status() == game.Ongoing {
		return err
	}
	var score solver.Score
	switch end.Status() {
	case game.WonBy(p.ToMove()):
		score = solver.WinIn(len(proof.Line))
	case game.WonBy(p.ToMove().Other()):
		score = solver.LossIn(len(proof.Line))
	}
	fits := (bounds.Lower <= 0 || score > 0) && (bounds.Upper >= 0 || score < 0)
	// A longer line under loose bounds need not be best play, so only its winner counts.
	if bounds.Exact() || len(proof.Line) <= 1 {
		fits = bounds.Lower <= score && score <= bounds.Upper
	}
	if !fits {
		return errors.New("the line ends the game against its own bounds")
	}
	return nil
}

func validateEstimate(p game.Position, estimate solver.Estimate) error {
	if estimate.Depth < 0 || estimate.Time < 0 || len(estimate.Moves) > game.MaxPlies {
		return errMalformed
	}
	for _, move := range estimate.Moves {
		if inRange := move.Expected >= 0 && move.Expected <= 1; !inRange || len(move.Line) == 0 {
			return errMalformed
		}
		if _, err := variation.Follow(p, move.Line); err != nil {
			return err
		}
	}
	return nil
}

func transformEstimate(estimate solver.Estimate, symmetry game.Symmetry) solver.Estimate {
	moves := estimate.Moves
	estimate.Moves = nil
	for _, move := range moves {
		move.Line = variation.Transform(move.Line, symmetry)
		estimate.Moves = append(estimate.Moves, move)
	}
	return estimate
}

// canonicalProof checks a proof and returns its record.
func canonicalProof(p game.Position, proof solver.Proof) (record, error) {
	if err := validateProof(p, proof); err != nil {
		return nil, err
	}
	canonical, symmetry := p.Canonical()
	proof.Line = variation.Transform(proof.Line, symmetry)
	return proofRecord(proofKey(&canonical), proof), nil
}
