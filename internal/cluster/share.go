package cluster

import (
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

// groupFor keeps the parts of one submitter's proofs together, and apart from all other work.
func (w *Worker) groupFor(j job) solver.Class {
	const leastWork = 64
	if w.Isolated {
		return solver.Class{}
	}
	class := solver.Class{Name: j.Submitter, From: max(j.ShareFrom, leastWork)}
	if j.ShareFrom > 0 {
		// A lost lesson costs only the time to find it again.
		class.Send = func(lessons []byte) { _ = w.conn.Publish(entrySubjects+j.Submitter, lessons) }
	}
	return class
}

func (w *Worker) takeEntries(msg *nats.Msg) {
	w.taking.Lock()
	defer w.taking.Unlock()
	if !w.Isolated && msg.Sub.IsValid() {
		w.solver.TakeLessons(strings.TrimPrefix(msg.Subject, entrySubjects), msg.Data)
	}
}

func (w *Worker) stopTaking(lessons *nats.Subscription) {
	w.taking.Lock()
	defer w.taking.Unlock()
	_ = lessons.Unsubscribe() // It fails only on a closed connection, which ends the lessons too.
}
