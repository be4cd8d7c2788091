package cluster

import (
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

// classFor keeps the parts of one submitter's proofs together, and apart from all other work.
func (w *Worker) classFor(j job) solver.Class {
	const leastLesson = 64
	if w.Aloof {
		return solver.Class{}
	}
	class := solver.Class{Name: j.Submitter, From: max(j.LessonNodes, leastLesson)}
	if j.LessonNodes > 0 {
		// A lost lesson costs only the time to find it again.
		class.Send = func(lessons []byte) { _ = w.conn.Publish(lessonSubjects+j.Submitter, lessons) }
	}
	return class
}

func (w *Worker) takeLessons(msg *nats.Msg) {
	w.learning.Lock()
	defer w.learning.Unlock()
	if !w.Aloof && msg.Sub.IsValid() {
		w.solver.TakeLessons(strings.TrimPrefix(msg.Subject, lessonSubjects), msg.Data)
	}
}

func (w *Worker) stopLearning(lessons *nats.Subscription) {
	w.learning.Lock()
	defer w.learning.Unlock()
	_ = lessons.Unsubscribe() // It fails only on a closed connection, which ends the lessons too.
}
