package batch

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	// recentTasks exceeds the window, so a task is finished before it is forgotten,
	// and what is remembered never depends on timing.
	recentTasks = 2 * windowRows
	// Tasks that took costlyNodes are remembered for longer than the rest.
	costlyTasks = 8192
	costlyNodes = 10_000
)

// memory finds the earlier task, if any, for a position or a mirror image of it.
type memory struct {
	byCanonical    map[game.Position]*task
	recent, costly queue
}

func newMemory(recent, costly int) *memory {
	return &memory{byCanonical: map[game.Position]*task{}, recent: queue{limit: recent}, costly: queue{limit: costly}}
}

func (m *memory) taskFor(row *Row) (t *task, toCanonical game.Symmetry, repeat bool) {
	canonical, toCanonical := row.Position.Canonical()
	if t, repeat = m.byCanonical[canonical]; repeat {
		return t, toCanonical, true
	}
	t = &task{position: row.Position, toCanonical: toCanonical, line: row.Line, notation: row.Notation}
	m.byCanonical[canonical] = t
	old := m.recent.push(t)
	if old != nil && old.done.Load() && old.analysis.Nodes >= costlyNodes {
		old = m.costly.push(old)
	}
	if old != nil {
		delete(m.byCanonical, old.position.Transform(old.toCanonical))
	}
	return t, toCanonical, false
}

// queue holds the latest tasks, up to a limit.
type queue struct {
	tasks         []*task
	limit, oldest int
}

// push returns the task that had to make room, or nil.
func (q *queue) push(t *task) (dropped *task) {
	if len(q.tasks) < q.limit {
		q.tasks = append(q.tasks, t)
		return nil
	}
	dropped, q.tasks[q.oldest] = q.tasks[q.oldest], t
	q.oldest = (q.oldest + 1) % q.limit
	return dropped
}

// analysisFor returns the task's analysis as a mirror image of its position shows
// it, at no cost in nodes or time.
func (t *task) analysisFor(image game.Position, toCanonical game.Symmetry) solver.Analysis {
	mirror := func(m game.Move) game.Move { return m.Transform(t.toCanonical).Transform(toCanonical.Inverse()) }
	mirrorLine := func(line []game.Move) []game.Move {
		return variation.Transform(variation.Transform(line, t.toCanonical), toCanonical.Inverse())
	}
	a := t.analysis
	a.Position, a.Line, a.Moves, a.Nodes, a.Time = image, mirrorLine(a.Line), slices.Clone(a.Moves), 0, 0
	for i, m := range a.Moves {
		a.Moves[i].Move, a.Moves[i].Line = mirror(m.Move), mirrorLine(m.Line)
	}
	return a
}
