package batch

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// longProof is how long a proof runs before its own progress is shown.
const longProof = time.Second

// Tracker follows a run for a line of progress. A nil Tracker follows nothing.
type Tracker struct {
	now       func() time.Time
	start     time.Time
	shareRead func() float64
	// estimates has a search shown with its estimate and its line.
	estimates bool

	mu             sync.Mutex
	rows, unsolved int
	ended          bool
	// running is in the order begun.
	running []*running
}

type running struct {
	task  *task
	start time.Time
	known solver.Analysis
}

// NewTracker returns a tracker that asks shareRead how much of the input has been
// read: from 0 to 1, or negative for a stream.
func NewTracker(shareRead func() float64) *Tracker {
	return &Tracker{now: time.Now, start: time.Now(), shareRead: shareRead}
}

func (t *Tracker) update(change func()) {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		change()
	}
}

func (t *Tracker) rowRead(needsSolving bool) {
	t.update(func() {
		if t.rows++; needsSolving {
			t.unsolved++
		}
	})
}

func (t *Tracker) inputEnded() { t.update(func() { t.ended = true }) }

// taskBegun returns the function that takes the task's progress.
func (t *Tracker) taskBegun(begun *task) func(solver.Analysis) {
	if t == nil {
		return nil
	}
	r := &running{task: begun, start: t.now()}
	t.update(func() { t.running = append(t.running, r) })
	return func(known solver.Analysis) {
		known.Moves, known.Line = slices.Clone(known.Moves), slices.Clone(known.Line)
		t.update(func() { r.known = known })
	}
}

func (t *Tracker) taskEnded(ended *task) {
	t.update(func() {
		t.unsolved--
		t.running = slices.DeleteFunc(t.running, func(r *running) bool { return r.task == ended })
	})
}

// String returns a bar with the time left, and how far the longest proof has come.
// It is empty while the run waits for input.
func (t *Tracker) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.unsolved == 0 && t.shareRead() < 0 {
		return ""
	}
	done := t.rows - t.unsolved
	bar := render.Progress{Done: done, Noun: "done", Fraction: t.fraction(done), Elapsed: t.now().Sub(t.start)}.String()
	if len(t.running) == 0 || t.rows > 1 && t.now().Sub(t.running[0].start) < longProof {
		return bar
	}
	proof := t.running[0].describe(t.now())
	if r := t.running[0]; t.estimates && r.known.Time > 0 {
		proof = render.Report{Notation: r.task.notation}.Progress(&r.known)
	}
	if t.unsolved == 1 {
		return proof
	}
	return bar + "; " + proof
}

// fraction takes the rows still to be read to be as long as those before.
func (t *Tracker) fraction(done int) float64 {
	share := float64(done) / float64(max(t.rows, 1))
	switch {
	case t.ended:
		return share
	case t.shareRead() < 0:
		return -1
	}
	return share * t.shareRead()
}

func (r *running) describe(now time.Time) string {
	elapsed := now.Sub(r.start)
	text := fmt.Sprintf("line %d: %s", r.task.line, elapsed.Round(time.Second))
	if r.known.Time == 0 {
		return text
	}
	millions := float64(r.known.Nodes) / 1e6
	text += fmt.Sprintf(", %.1fM nodes, %.1fM/s", millions, millions/r.known.Time.Seconds())
	if result := r.known.Result(); result != solver.Unknown {
		text += ", " + result.String()
	}
	var settled []string
	for _, m := range r.known.Moves {
		if m.Result() != solver.Unknown {
			settled = append(settled, m.Move.String()+" "+m.Result().String())
		}
	}
	text += fmt.Sprintf(", %d/%d moves settled", len(settled), len(r.known.Moves))
	if len(settled) > 0 {
		text += ": " + strings.Join(settled, ", ")
	}
	return text
}
