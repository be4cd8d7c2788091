package solver

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Question is whether the attacker can force a win within so many plies, where
// game.MaxPlies stands for any length.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
type Question struct {
	Attacker game.Side
	Plies    int
}

// AfterMove returns the question that each move of a position leads to.
func (q Question) AfterMove() Question { return Question(proved.Question(q).AfterMove()) }

// AnsweredBy reports whether the bounds of a position settle the question.
func (q Question) AnsweredBy(b Bounds, toMove game.Side) bool {
	return proved.Question(q).AnsweredBy(b.inner(), toMove)
}

// Step is the bounds of a position and a move that reaches the lower one. A
// finished game has NoMove.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
type Step struct {
	Bounds
	Move game.Move
}

func (s Step) value() proved.Value { return s.inner().With(s.Move) }

func stepOf(v proved.Value) Step { return Step{boundsOf(v.Bounds), v.Move} }

// Branch is what is known of the position after a move.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
type Branch struct {
	Step
	// Works and Fails guess the relative costs of proving that the move succeeds
	// for its side, and that it fails. They prove nothing.
	Works, Fails float32
}

// Answer is how far Ask got.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
type Answer struct {
	// Trail starts with the position. If the question is settled it goes on along
	// the proof, each step for the position after the previous one's move.
	Trail []Step
	// Branches follows the order of Position.Moves, if the question is still open.
	Branches []Branch
	Nodes    uint64
}

// Ask works on one question about an ongoing position, for at most so many nodes.
// With none, it tells what the table and the store know.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
func (s *Solver) Ask(ctx context.Context, p game.Position, q Question, nodes uint64) Answer {
	return s.AskInClass(ctx, p, q, nodes, Class{})
}

// Class names solvers that work on one proof and pass each other lessons: what their
// tables learn at some cost. Lessons are believed, but only within their class, and
// nothing that a class finds goes to the store. Without a name it is no class.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
type Class struct {
	Name string
	// Send, if set, is given lessons for the others' Solver.TakeLessons, a few kilobytes at a time.
	Send func(lessons []byte)
	// From is the least work, in nodes, that makes a lesson.
	From uint64
}

func (s *Solver) inClass(class Class) *engine.Engine {
	if class.Name == "" {
		return s.inner()
	}
	return s.inner().InGroup(engine.Group(class))
}

// AskInClass is Ask with the help of the class's lessons.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
func (s *Solver) AskInClass(ctx context.Context, p game.Position, q Question, nodes uint64, class Class) Answer {
	a := s.inClass(class).Ask(ctx, p, proved.Question(q), nodes)
	branches := convertAll(a.Branches, func(b engine.Branch) Branch { return Branch{stepOf(b.Value), b.Works, b.Fails} })
	return Answer{convertAll(a.Steps, stepOf), branches, a.Nodes}
}

// TakeLessons takes in what another solver of the class has sent. It may be called at any time.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
func (s *Solver) TakeLessons(class string, lessons []byte) { s.inner().TakeEntries(class, lessons) }

// Delegate answers questions in the solver's place, and is believed. It calls
// spend a few times a second with the nodes used since, and returns what it has
// once that reports false. If it leaves a question open otherwise, it must end
// the call's context, or it is asked again.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
type Delegate func(p game.Position, q Question, spend func(nodes uint64) bool) Step

// SolveWith is Solve with every search left to the delegate.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
func (s *Solver) SolveWith(ctx context.Context, p game.Position, r Request, delegate Delegate) Analysis {
	if delegate != nil {
		s = (*Solver)(s.inner().WithDelegate(func(p game.Position, q proved.Question, spend func(uint64) bool) proved.Value {
			return delegate(p, Question(q), spend).value()
		}))
	}
	return s.Solve(ctx, p, r)
}

// Learn takes in what another solver proved of an ongoing position, and believes
// it. It goes to the store too, unless it took no nodes.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
func (s *Solver) Learn(p game.Position, step Step, nodes uint64) {
	s.inner().Learn(p, step.value(), nodes)
}

// Keep puts what an analysis proves into the store, and believes it. A solver keeps
// its own costly analyses by itself: this is for another solver's.
//
// Deprecated: It serves only to spread a proof over machines. Use Solve, or the
// program's --queue.
func (s *Solver) Keep(a Analysis) {
	moves := convertAll(a.Moves, func(m MoveValue) engine.MoveValue {
		return engine.MoveValue{Move: m.Move, Value: engine.Value{Bounds: m.inner()}, Line: m.Line}
	})
	s.inner().Keep(engine.Analysis{Position: a.Position, Value: engine.Value{Bounds: a.inner()}, Moves: moves, Nodes: a.Nodes})
}
