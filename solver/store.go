package solver

import (
	"io"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Store keeps what searches find. It must be safe for concurrent use. It never
// fails a search: what it cannot read is a miss. Moves go in and come out as the
// given position shows them, whatever symmetry the store keeps them in.
type Store interface {
	// Proof returns what is proved of the position.
	Proof(p game.Position) (Proof, bool)
	// SaveProof merges a proof into what is kept, as Proof.Merge does. Searches
	// call it as they run, so it should not wait for the disk. What may rest on a
	// stored proof comes later, once the call has met no contradiction.
	SaveProof(p game.Position, proof Proof)
	// Estimate returns the estimate kept for the position and that evaluator.
	Estimate(p game.Position, evaluator uint64) (Estimate, bool)
	// SaveEstimate keeps an estimate, unless a deeper one by that evaluator is kept.
	SaveEstimate(p game.Position, evaluator uint64, estimate Estimate)
}

// Certified is what a Store may offer besides: proofs that were checked without
// trust in any search, and so stay in use after a contradiction.
type Certified interface {
	// CertifiedProof returns that part of what Store.Proof returns.
	CertifiedProof(p game.Position) (Proof, bool)
}

// Book is what a Store may offer besides: estimates that were prepared in advance,
// for requests that set Request.Book.
type Book interface {
	// BookEstimate returns an estimate of every legal move. Its Nodes is all the work behind it, and not 0.
	BookEstimate(p game.Position) (Estimate, bool)
}

// Bookmarks is what a Store may offer besides: a place for the state of a long search,
// unfinished parts included, from which a later call goes on. A bookmark is a cache.
// It may be lost or damaged, and the solver checks it.
type Bookmarks interface {
	// ReadBookmark calls read if the position has a bookmark.
	ReadBookmark(p game.Position, read func(io.Reader))
	// WriteBookmark replaces the position's bookmark with one of about room bytes at most.
	WriteBookmark(p game.Position, write func(w io.Writer, room int64) error)
	// DropBookmark removes the position's bookmark.
	DropBookmark(p game.Position)
}

// Proof is what is proved of a position.
type Proof struct {
	Bounds Bounds
	// Line is legal and may be empty or stop short. Its first move is proved to
	// reach Bounds.Lower. If the bounds are exact, so is every move in it.
	Line []game.Move
	// Nodes is the work that the proof took, which is what losing it would cost.
	Nodes uint64
}

// Merge returns what two proofs of one position prove together, with a line
// that fits. It reports false if they contradict each other.
func (p Proof) Merge(other Proof) (Proof, bool) {
	merged, ok := p.inner().Merge(other.inner())
	return proofOf(merged), ok
}

// Estimate is the outcome of a selective search. Nothing in it is proved.
type Estimate struct {
	Depth int
	Nodes uint64
	// Time is how long the whole analysis ran, proof attempts included.
	Time  time.Duration
	Moves []MoveEstimate
}

// MoveEstimate is the estimated worth of one move.
type MoveEstimate struct {
	// Line starts with the move.
	Line []game.Move
	// Expected is the score expected for the side that makes the move, 0 to 1.
	Expected float64
}
