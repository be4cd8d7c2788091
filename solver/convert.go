package solver

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// The engine has types of its own, so that it can change and these cannot. An
// inner method leads to the engine's type, and a function ending in Of back.

func (b Bounds) inner() proved.Bounds {
	return proved.Bounds{Lower: proved.Score(b.Lower), Upper: proved.Score(b.Upper)}
}

func boundsOf(b proved.Bounds) Bounds { return Bounds{Score(b.Lower), Score(b.Upper)} }

func (r Request) inner() engine.Request {
	request := engine.Request{Goal: engine.Goal(r.Goal), Limits: engine.Limits(r.Limits), Among: r.Among, Recall: r.Recall, Book: r.Book, ProgressPeriod: r.ProgressPeriod}
	if progress := r.Progress; progress != nil {
		request.Progress = func(a engine.Analysis) { progress(analysisOf(a)) }
	}
	return request
}

func valueOf(v engine.Value) Value { return Value{boundsOf(v.Bounds), v.Expected} }

func analysisOf(inner engine.Analysis) Analysis {
	a := Analysis{Position: inner.Position, Value: valueOf(inner.Value), Depth: inner.Depth, Nodes: inner.Nodes, Time: inner.Time, BookNodes: inner.BookNodes}
	a.Moves = convertAll(inner.Moves, func(m engine.MoveValue) MoveValue { return MoveValue{m.Move, valueOf(m.Value), m.Line} })
	if len(a.Moves) > 0 {
		a.Line = a.Moves[0].Line
	}
	return a
}

func (p Proof) inner() engine.Proof {
	return engine.Proof{Bounds: p.Bounds.inner(), Line: p.Line, Nodes: p.Nodes}
}

func proofOf(p engine.Proof) Proof { return Proof{boundsOf(p.Bounds), p.Line, p.Nodes} }

func (e Estimate) inner() engine.Estimate {
	moves := convertAll(e.Moves, func(m MoveEstimate) engine.MoveEstimate { return engine.MoveEstimate(m) })
	return engine.Estimate{Depth: e.Depth, Nodes: e.Nodes, Time: e.Time, Moves: moves}
}

// innerStore is a Store as the engine sees it.
type innerStore struct{ store Store }

func (s innerStore) Proof(p game.Position) (engine.Proof, bool) {
	proof, ok := s.store.Proof(p)
	return proof.inner(), ok
}

func (s innerStore) CertifiedProof(p game.Position) (engine.Proof, bool) {
	certified, ok := s.store.(Certified)
	if !ok {
		return engine.Proof{}, false
	}
	proof, ok := certified.CertifiedProof(p)
	return proof.inner(), ok
}

func (s innerStore) SaveProof(p game.Position, proof engine.Proof) {
	s.store.SaveProof(p, proofOf(proof))
}

func (s innerStore) Estimate(p game.Position, evaluator uint64) (engine.Estimate, bool) {
	e, ok := s.store.Estimate(p, evaluator)
	return e.inner(), ok
}

func (s innerStore) BookEstimate(p game.Position) (engine.Estimate, bool) {
	book, ok := s.store.(Book)
	if !ok {
		return engine.Estimate{}, false
	}
	e, ok := book.BookEstimate(p)
	return e.inner(), ok
}

func (s innerStore) SaveEstimate(p game.Position, evaluator uint64, e engine.Estimate) {
	moves := convertAll(e.Moves, func(m engine.MoveEstimate) MoveEstimate { return MoveEstimate(m) })
	s.store.SaveEstimate(p, evaluator, Estimate{Depth: e.Depth, Nodes: e.Nodes, Time: e.Time, Moves: moves})
}

func convertAll[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
