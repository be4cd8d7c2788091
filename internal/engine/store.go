package engine

import (
	"io"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Store is as solver.Store, which states the contract.
type Store interface {
	Proof(p game.Position) (Proof, bool)
	// CertifiedProof is as in solver.Certified.
	CertifiedProof(p game.Position) (Proof, bool)
	// BookEstimate is as in solver.Book.
	BookEstimate(p game.Position) (Estimate, bool)
	SaveProof(p game.Position, proof Proof)
	Estimate(p game.Position, evaluator uint64) (Estimate, bool)
	SaveEstimate(p game.Position, evaluator uint64, estimate Estimate)
}

// Bookmarks is as solver.Bookmarks.
type Bookmarks interface {
	ReadBookmark(p game.Position, read func(io.Reader))
	WriteBookmark(p game.Position, write func(w io.Writer, room int64) error)
	DropBookmark(p game.Position)
}

// Proof is as solver.Proof: its line's first move secures the lower bound.
type Proof struct {
	Bounds proved.Bounds
	Line   []game.Move
	Nodes  uint64
}

// value returns the part of a proof that has a move behind it.
func (p Proof) value() proved.Value {
	if len(p.Line) == 0 {
		return proved.AtMost(p.Bounds.Upper).WithAnyMove()
	}
	return p.Bounds.With(p.Line[0])
}

// sound reports whether a proof with a legal line agrees with itself.
func (p Proof) sound(position *game.Position) bool {
	if !p.Bounds.Exact() {
		return p.Bounds.Valid()
	}
	ends, agrees := p.Bounds.EndsAsProved(*position, p.Line)
	return p.Bounds.Valid() && ends == agrees
}

// Merge returns what two proofs of one position prove together, with a line
// that fits. It reports false if they contradict each other.
func (p Proof) Merge(other Proof) (Proof, bool) {
	merged := Proof{Bounds: p.Bounds.Merge(other.Bounds), Nodes: max(p.Nodes, other.Nodes)}
	for _, part := range []Proof{p, other} {
		line := part.Line
		switch {
		case part.Bounds.Lower != merged.Bounds.Lower:
			line = nil
		case part.Bounds != merged.Bounds && (merged.Bounds.Exact() || merged.Bounds.Upper < 0):
			// The rest of the line was chosen knowing less, and need not fit.
			line = line[:min(len(line), 1)]
		}
		if len(line) > len(merged.Line) {
			merged.Line = line
		}
	}
	return merged, merged.Bounds.Valid()
}

// Estimate is the outcome of a selective search. Nothing in it is proved.
type Estimate struct {
	Depth int
	Nodes uint64
	Time  time.Duration
	Moves []MoveEstimate
}

// MoveEstimate is the estimated worth of one move.
type MoveEstimate struct {
	Line     []game.Move
	Expected float64
}
