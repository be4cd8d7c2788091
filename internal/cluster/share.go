package cluster

import (
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"

	"github.com/uttt-analyze/uttt-analyze/internal/engine"
)

// engineFor keeps the parts of one submitter's proofs together, and apart from all other work.
func (w *Worker) engineFor(j job) *engine.Engine {
	const leastWork = 64
	if w.Isolated {
		return w.engine()
	}
	group := engine.Group{Name: j.Submitter, From: max(j.ShareFrom, leastWork)}
	if j.ShareFrom > 0 {
		group.Send = func(entries []byte) {
			// Lost entries cost only the time to find them again.
			if err := w.conn.Publish(entrySubjects+j.Submitter, entries); err != nil && w.conn.IsConnected() {
				w.notifyOnce(fmt.Sprintf("cannot share table entries with other workers: %v", err))
			}
		}
	}
	return w.engine().InGroup(group)
}

func (w *Worker) engine() *engine.Engine { return (*engine.Engine)(w.solver) }

func (w *Worker) takeEntries(msg *nats.Msg) {
	w.taking.Lock()
	defer w.taking.Unlock()
	if !w.Isolated && msg.Sub.IsValid() {
		w.engine().TakeEntries(strings.TrimPrefix(msg.Subject, entrySubjects), msg.Data)
	}
}

func (w *Worker) stopTaking(entries *nats.Subscription) {
	w.taking.Lock()
	defer w.taking.Unlock()
	_ = entries.Unsubscribe() // It fails only on a closed connection, which ends the entries too.
}
