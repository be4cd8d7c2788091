package grow

import (
	"fmt"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// Outcome is how far a job got.
type Outcome struct {
	Path string
	Root game.Position
	// Positions is the size of the book, and Added this run's part of it.
	Positions, Added int
	// Nodes and Time are this run's.
	Nodes uint64
	Time  time.Duration
	// Stopped says that time ran out, and Exhausted that no position is left to estimate.
	Stopped, Exhausted bool
}

// Text returns the outcome for a person.
func (o Outcome) Text() string {
	text := fmt.Sprintf("%s has %s under %s rules. This run added %s, with %s nodes in %s.", render.Safe(o.Path),
		render.Plural(o.Positions, "position", "positions"), o.Root.Rules(), render.Count(o.Added), render.Count(o.Nodes), render.Duration(o.Time))
	switch {
	case o.Exhausted:
		text += "\nIt can grow no further: every move out of it has a proved result."
	case o.Stopped:
		text += "\nRun the command again to go on."
	}
	return text + "\n"
}

// AddTo gives the outcome as JSON.
func (o Outcome) AddTo(r *render.Record) {
	r.String("file", o.Path)
	r.Position(o.Root)
	r.Int("positions", o.Positions)
	r.Int("added", o.Added)
	r.Uint("nodes", o.Nodes)
	r.Int("time_ms", render.Milliseconds(o.Time))
	if o.Stopped {
		r.Raw("stopped", []byte("true"))
	}
}
