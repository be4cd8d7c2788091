package cluster

import (
	"cmp"
	"errors"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// These are results as they travel. What a zero would turn into a claim is a
// pointer, so that a message that lacks it is refused: bounds of 0 and 0 are a
// proved draw. Each type's read method checks what can be checked, to keep a faulty
// worker's result from the output and the store. It cannot catch a false claim that
// is well formed.

var (
	errMissing = errors.New("a part of it is missing")
	errValue   = errors.New("a value is impossible")
	errMoves   = errors.New("its moves are not those of the position")
)

// result holds the field that suits the job's kind.
type result struct {
	Analysis *analysis `json:"analysis,omitzero"`
	Answer   *answer   `json:"answer,omitzero"`
	Review   *review   `json:"review,omitzero"`
}

type bounds struct {
	Lower *int8 `json:"lower"`
	Upper *int8 `json:"upper"`
}

func newBounds[Score ~int8](lower, upper Score) bounds {
	return bounds{new(int8(lower)), new(int8(upper))}
}

func (w bounds) read() (proved.Bounds, error) {
	if w.Lower == nil || w.Upper == nil {
		return proved.Unbounded(), errMissing
	}
	b := proved.Bounds{Lower: proved.Score(*w.Lower), Upper: proved.Score(*w.Upper)}
	if !b.Valid() {
		return proved.Unbounded(), errValue
	}
	return b, nil
}

// readFor also holds the bounds of a finished game to its outcome.
func (w bounds) readFor(p game.Position) (proved.Bounds, error) {
	b, err := w.read()
	if err == nil && p.Status() != game.Ongoing && b != proved.Exactly(proved.Final(&p)) {
		err = errValue
	}
	return b, err
}

// step is a proved.Value.
type step struct {
	bounds
	Move *game.Move `json:"move"`
}

func newStep(v proved.Value) step { return step{newBounds(v.Lower, v.Upper), &v.Move} }

func (w step) read(p game.Position) (proved.Value, error) {
	b, err := w.readFor(p)
	switch {
	case err != nil || w.Move == nil:
		return proved.Open(), cmp.Or(err, errMissing)
	case p.Status() != game.Ongoing:
		return b.WithAnyMove(), nil
	}
	return b.With(*w.Move), p.Check(*w.Move)
}

type branch struct {
	step
	Works float32 `json:"works"`
	Fails float32 `json:"fails"`
}

// answer is an engine.Answer.
type answer struct {
	Steps    []step   `json:"steps"`
	Branches []branch `json:"branches,omitzero"`
	Nodes    uint64   `json:"nodes"`
}

func newAnswer(a engine.Answer) *answer {
	w := &answer{Nodes: a.Nodes}
	for _, v := range a.Steps {
		w.Steps = append(w.Steps, newStep(v))
	}
	for _, b := range a.Branches {
		w.Branches = append(w.Branches, branch{newStep(b.Value), b.Works, b.Fails})
	}
	return w
}

func (w *answer) read(p game.Position, q proved.Question) (engine.Answer, error) {
	if w == nil || len(w.Steps) == 0 {
		return engine.Answer{}, errMissing
	}
	a, along := engine.Answer{Nodes: w.Nodes}, p
	for _, step := range w.Steps {
		v, err := step.read(along)
		if err != nil || along.Status() != game.Ongoing {
			return engine.Answer{}, cmp.Or(err, errMoves)
		}
		a.Steps = append(a.Steps, v)
		along.Play(v.Move)
	}
	if q.AnsweredBy(a.Steps[0].Bounds, p.ToMove()) {
		return a, nil
	}
	moves := p.Moves()
	if len(w.Branches) != len(moves) {
		return engine.Answer{}, errMoves
	}
	for i, branch := range w.Branches {
		v, err := branch.read(p.After(moves[i]))
		if err != nil {
			return engine.Answer{}, err
		}
		a.Branches = append(a.Branches, engine.Branch{Value: v, Works: branch.Works, Fails: branch.Fails})
	}
	return a, nil
}
