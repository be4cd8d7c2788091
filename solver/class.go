package solver

import (
	"context"
	"hash/maphash"
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
)

// Class names solvers that work on one proof and pass each other lessons: what their
// tables learn at some cost. Lessons are believed, but only within their class, and
// nothing that a class finds goes to the store. Without a name it is no class.
type Class struct {
	Name string
	// Send, if set, is given lessons for the others' Solver.TakeLessons, a few kilobytes at a time.
	Send func(lessons []byte)
	// From is the least work, in nodes, that makes a lesson.
	From uint64
}

// AskInClass is Ask with the help of the class's lessons.
func (s *Solver) AskInClass(ctx context.Context, p game.Position, q Question, nodes uint64, class Class) Answer {
	j := s.newJob(ctx, p.Rules(), Limits{}, class)
	defer j.finish()
	return j.askAndTell(p, q, nodes)
}

// TakeLessons takes in what another solver of the class has sent. It may be called at any time.
func (s *Solver) TakeLessons(class string, lessons []byte) {
	if len(lessons) == 0 || lessons[0] != exact.Revision {
		return
	}
	salt, size := s.saltOf(class), len(exact.SharedEntry{})
	for rest := lessons[1:]; len(rest) >= size; rest = rest[size:] {
		(*exact.SharedEntry)(rest).SaveTo(s.table, salt)
	}
}

func (s *Solver) saltOf(class string) uint64 { return maphash.String(s.secret, class) | 1 }

func (j *job) join(class Class) {
	if class.Name != "" {
		j.salt, j.shareFrom = j.solver.saltOf(class.Name), float32(class.From)
		if class.Send != nil {
			j.outbox.send, j.share = class.Send, j.outbox.add
		}
	}
	j.enrol(j.lead)
}

func (j *job) inClass() bool { return j.salt != 0 }

// enrol sets a thread up for the job's class, or for none.
func (j *job) enrol(w *worker) {
	w.prover.Salt, w.prover.Share, w.prover.ShareFrom = j.salt, j.share, j.shareFrom
	if j.solver.store != nil {
		w.prover.Archive = archive{store: j.solver.store, readOnly: j.inClass()}
	}
}

// outbox gathers the lessons of all of a job's threads, behind the revision of their meaning.
type outbox struct {
	send    func([]byte)
	lock    sync.Mutex
	lessons []byte
}

func (o *outbox) add(lesson exact.SharedEntry) {
	const batchBytes = 8 << 10
	o.lock.Lock()
	defer o.lock.Unlock()
	if o.lessons == nil {
		o.lessons = append(make([]byte, 0, batchBytes), exact.Revision)
	}
	if o.lessons = append(o.lessons, lesson[:]...); len(o.lessons)+len(lesson) > batchBytes {
		o.flush()
	}
}

func (o *outbox) flush() {
	if o.lessons != nil {
		o.send(o.lessons)
		o.lessons = nil
	}
}
