package cluster

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestAWorkerHearsWhatAnotherProves(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	sender, receiver := q.runWorker(honest), q.runWorker(honest)
	s := q.submitter(nil, Options{})
	eventually(t, "both workers were seen", func() bool { return s.shareFrom() > 0 })

	p := cases.Load("speed/standard-30")[0].Position
	j := newJob(askJob, p, solver.Limits{Nodes: MaxJobNodes})
	j.Submitter, j.ShareFrom, j.Question = "first", s.shareFrom(), &question{p.ToMove(), game.MaxPlies}
	sender.do(t.Context(), j, p, nil)
	j.Limits.Nodes = 0
	knows := func() bool {
		return len(receiver.do(t.Context(), j, p, nil).Answer.Branches) == 0
	}
	eventually(t, "the other worker knew the answer", knows)
	if j.Submitter = "second"; knows() {
		t.Error("it took one submitter's entries for another's job")
	}
}
