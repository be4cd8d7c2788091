package estimate

import (
	"math/bits"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// Revision changes whenever the search would give other estimates from the same network.
const Revision = 1

// Technique is a set of the search's selective parts, for matches that measure them.
type Technique uint8

// With all of these off, the search is plain alpha-beta.
const (
	Reductions Technique = 1 << iota
	Aspiration
	Futility
	Quiescence
	NetworkOrder
	AllTechniques = 1<<iota - 1
)

// String names a single technique.
func (t Technique) String() string {
	return [...]string{"reductions", "aspiration windows", "futility pruning", "quiescence", "ordering by the network"}[bits.TrailingZeros8(uint8(t))]
}

// Searcher is one thread's search. It allocates nothing in a node.
type Searcher struct {
	// These come first, where they start on a cache line.
	accumulators [game.MaxPlies + 2]nnue.Accumulator
	batch        [game.MaxPlies]nnue.Evaluation

	// Network evaluates positions; without one a hand-written evaluation does.
	Network *nnue.Network
	// Without switches techniques off.
	Without Technique
	// Claims is set while other threads search the same position.
	Claims *effort.Claims

	table *tt.Table
	meter *effort.Meter
	stack [game.MaxPlies + 2]frame
}

type frame struct {
	position   game.Position
	last       game.Move // the move that led here
	moves      [game.MaxPlies]rankedMove
	putOff     [game.MaxPlies]attempt
	line       [game.MaxPlies]game.Move
	lineLength int
}

// New returns a searcher that shares the table and answers to the meter.
func New(table *tt.Table, meter *effort.Meter) *Searcher {
	return &Searcher{table: table, meter: meter}
}

func (s *Searcher) uses(t Technique) bool { return s.Without&t == 0 }

func (s *Searcher) setRoot(p *game.Position) {
	root := &s.stack[0]
	root.position, root.last = *p, 0
	if s.Network != nil {
		s.Network.Refresh(&s.accumulators[0], p)
	}
}

// play sets up the next frame. Each move made counts as a node.
func (s *Searcher) play(ply int, m game.Move) *frame {
	s.meter.Tick()
	next := &s.stack[ply+1]
	next.position = s.stack[ply].position
	next.position.Play(m)
	next.last, next.lineLength = m, 0
	return next
}

// advance brings the frame's accumulator up to date, once it is known to have children.
func (s *Searcher) advance(ply int) {
	if f := &s.stack[ply]; s.Network != nil && ply > 0 {
		s.Network.Advance(&s.accumulators[ply], &s.accumulators[ply-1], &f.position, f.last.Board())
	}
}

func (s *Searcher) evaluate(ply int) Score {
	f := &s.stack[ply]
	if s.Network == nil {
		return handwritten(&f.position)
	}
	before := &s.accumulators[max(ply-1, 0)]
	s.Network.Prepare(&s.batch[0], before, &f.position, f.last.Board(), nil)
	s.Network.Run(s.batch[:1], before, f.position.ToMove())
	return scoreOf(&s.batch[0])
}

func scoreOf(e *nnue.Evaluation) Score {
	return min(max(Score(e.Output[0]/(nnue.OutputScale/LogitScale)), -maxEvaluation), maxEvaluation)
}

func (f *frame) setLine(m game.Move, next *frame) {
	f.line[0] = m
	f.lineLength = 1 + copy(f.line[1:], next.line[:next.lineLength])
}
