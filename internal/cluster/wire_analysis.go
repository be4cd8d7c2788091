package cluster

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// value is a solver.Value.
type value struct {
	bounds
	Expected *float64 `json:"expected"`
}

func newValue(v solver.Value) value { return value{newBounds(v.Lower, v.Upper), &v.Expected} }

// read is given the bounds, which the caller has read and checked.
func (w value) read(b proved.Bounds) (solver.Value, error) {
	if w.Expected == nil {
		return solver.Value{}, errMissing
	}
	v := solver.Value{Bounds: solver.Bounds{Lower: solver.Score(b.Lower), Upper: solver.Score(b.Upper)}, Expected: *w.Expected}
	if settled := b.Result().Settled(); settled && v.Expected != b.Clamp(v.Expected) || !settled && (v.Expected <= 0 || v.Expected >= 1) {
		return v, errValue
	}
	return v, nil
}

// moveValue is a solver.MoveValue. Its line starts with the move.
type moveValue struct {
	value
	Line []game.Move `json:"line"`
}

func (w moveValue) read(p game.Position) (solver.MoveValue, error) {
	b, err := w.bounds.read()
	if err != nil || len(w.Line) == 0 {
		return solver.MoveValue{}, cmp.Or(err, errMissing)
	}
	if _, err := variation.Follow(p, w.Line); err != nil {
		return solver.MoveValue{}, err
	}
	if ends, agrees := b.EndsAsProved(p, w.Line); ends != agrees && b.Result().Settled() {
		return solver.MoveValue{}, errors.New("a line ends the game against its own result")
	}
	v, err := w.value.read(b)
	return solver.MoveValue{Move: w.Line[0], Value: v, Line: w.Line}, err
}

// analysis is a solver.Analysis, or an annotate.Finding.
type analysis struct {
	value
	Moves   []moveValue   `json:"moves"`
	Depth   int           `json:"depth"`
	Nodes   uint64        `json:"nodes,omitzero"`
	Time    time.Duration `json:"time,omitzero"`
	Skipped bool          `json:"skipped,omitzero"`
	// Book says that the estimates of a finding are the book's.
	Book bool `json:"book,omitzero"`
}

func newAnalysis(a solver.Analysis) *analysis {
	w := &analysis{value: newValue(a.Value), Depth: a.Depth, Nodes: a.Nodes, Time: a.Time}
	for _, m := range a.Moves {
		w.Moves = append(w.Moves, moveValue{newValue(m.Value), m.Line})
	}
	return w
}

func (w *analysis) read(p game.Position) (solver.Analysis, error) {
	if w == nil {
		return solver.Analysis{}, errMissing
	}
	b, err := w.readFor(p)
	if err != nil {
		return solver.Analysis{}, err
	}
	a := solver.Analysis{Position: p, Depth: w.Depth, Nodes: w.Nodes, Time: w.Time}
	if a.Value, err = w.value.read(b); err != nil {
		return solver.Analysis{}, err
	}
	for _, move := range w.Moves {
		m, err := move.read(p)
		if err != nil {
			return solver.Analysis{}, err
		}
		a.Moves = append(a.Moves, m)
	}
	if len(a.Moves) > 0 {
		a.Line = a.Moves[0].Line
	}
	return a, checkMoves(a)
}

// checkMoves wants each legal move once, none better than the position, and the
// first to secure its lower bound.
func checkMoves(a solver.Analysis) error {
	var moves []game.Move
	for i, m := range a.Moves {
		if m.Lower > a.Upper || i == 0 && m.Lower < a.Lower {
			return errValue
		}
		moves = append(moves, m.Move)
	}
	if slices.Sort(moves); !slices.Equal(moves, a.Position.Moves()) {
		return errMoves
	}
	return nil
}

// review is what an annotate.Review is made from. The submitter judges the moves itself.
type review struct {
	Findings    []*analysis `json:"findings"`
	Interrupted bool        `json:"interrupted,omitzero"`
}

func newReview(r annotate.Review) *review {
	w := &review{Interrupted: r.Interrupted}
	for _, f := range r.Findings() {
		finding := newAnalysis(solver.Analysis{Value: f.Value, Moves: f.Moves, Depth: f.Depth})
		finding.Skipped, finding.Book = f.Skipped, f.Book
		w.Findings = append(w.Findings, finding)
	}
	return w
}

func (w *review) read(g annotate.Job) (annotate.Review, error) {
	if w == nil || len(w.Findings) != len(g.Moves)+1 {
		return annotate.Review{}, errMissing
	}
	var findings []annotate.Finding
	for i, p := range annotate.Positions(g.Start, g.Moves) {
		a, err := w.Findings[i].read(p)
		if err != nil {
			return annotate.Review{}, err
		}
		findings = append(findings, annotate.Finding{Value: a.Value, Moves: a.Moves, Depth: a.Depth, Skipped: w.Findings[i].Skipped, Book: w.Findings[i].Book})
	}
	return annotate.NewReview(g, findings, w.Interrupted), nil
}
