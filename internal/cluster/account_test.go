package cluster

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

// newAccountQueue returns a server whose one user has an account with these limits, and
// these permissions, both in the server's own words.
func newAccountQueue(t *testing.T, limits, permissions string) *queue {
	t.Helper()
	text := fmt.Sprintf(`accounts: {A: {jetstream: {%s}, users: [{user: ann, password: %s, permissions: {%s}}, {user: admin, password: %[2]s}]}}`, limits, secret, permissions)
	q := newQueue(t, func(o *server.Options) {
		if err := o.ProcessConfigString(text); err != nil {
			t.Fatal(err)
		}
	})
	q.config.User, q.config.Password = "ann", secret
	return q
}

func (q *queue) admin() jetstream.JetStream {
	q.t.Helper()
	conn, err := nats.Connect(q.config.URL, nats.UserInfo("admin", secret))
	if err != nil {
		q.t.Fatal(err)
	}
	q.t.Cleanup(conn.Close)
	js, _ := jetstream.New(conn)
	return js
}

func (q *queue) makeStream(config jetstream.StreamConfig) {
	q.t.Helper()
	if _, err := q.admin().CreateOrUpdateStream(q.t.Context(), config); err != nil {
		q.t.Fatal(err)
	}
}

func handMade() jetstream.StreamConfig {
	return jetstream.StreamConfig{Name: streamName, Subjects: []string{jobSubjects + "*"}, Retention: jetstream.WorkQueuePolicy}
}

func TestAccountsThatDemandASize(t *testing.T) {
	t.Parallel()
	for _, limits := range []string{"max_file: 1GB", "max_file: 1MB", "max_file: 1GB, disk_max_stream_bytes: 500KB, max_ack_pending: 100"} {
		q := newAccountQueue(t, "max_bytes_required: true, "+limits, "")
		q.worker(honest)
		solveAll(t, q.submitter(nil, Options{}), endgames(t, 2))()
	}
}

func TestAStreamMadeByHandIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	q := newAccountQueue(t, "max_bytes_required: true, max_file: 1MB, max_streams: 1", `publish: {deny: ["$JS.API.STREAM.CREATE.>", "$JS.API.STREAM.UPDATE.>"]}`)
	config := handMade()
	config.MaxBytes = 1 << 20
	q.makeStream(config)
	q.worker(honest)
	solveAll(t, q.submitter(nil, Options{}), endgames(t, 2))()
	if q.said() != "" {
		t.Error(q.said())
	}
}

func TestAFullQuotaIsReportedAndMayPass(t *testing.T) {
	t.Parallel()
	q := newAccountQueue(t, "max_file: 64KB", "")
	q.makeStream(handMade())
	q.makeStream(jetstream.StreamConfig{Name: "OTHER"})
	admin := q.admin()
	for size := 16 << 10; size > 0; size /= 4 {
		for err := error(nil); err == nil; {
			_, err = admin.Publish(t.Context(), "OTHER", make([]byte, size))
		}
	}
	q.worker(honest)
	positions := endgames(t, 2)
	impatient := q.submitter(nil, Options{Wait: testDeadline})
	eventually(t, "the refusal ended a job", func() bool {
		_, err := impatient.Solve(t.Context(), positions[0], solver.Request{})
		return strings.Contains(fmt.Sprint(err), "takes no jobs: the account's JetStream storage is full")
	})

	check := solveAll(t, q.submitter(nil, Options{}), positions)
	eventually(t, "the refusal was noted", func() bool {
		return strings.Contains(q.said(), "10002") && strings.Contains(q.said(), "waiting up to 2m")
	})
	if err := admin.DeleteStream(t.Context(), "OTHER"); err != nil {
		t.Fatal(err)
	}
	check()
}

func TestAStreamOnOtherSubjectsIsReported(t *testing.T) {
	t.Parallel()
	q := newAccountQueue(t, "max_file: 1GB", "")
	config := handMade()
	config.Subjects = []string{jobSubjects + "v1"}
	q.makeStream(config)
	q.worker(honest)
	s, p := q.submitter(nil, Options{Wait: testDeadline}), endgames(t, 1)[0]
	eventually(t, "the refusal ended a job", func() bool {
		_, err := s.Solve(t.Context(), p, solver.Request{})
		return strings.Contains(fmt.Sprint(err), "must have the subjects uttt.jobs.*")
	})
}

func TestForbiddenSubjectsAreErrors(t *testing.T) {
	t.Parallel()
	p := endgames(t, 1)[0]
	for _, denied := range []string{`publish: {deny: "uttt.jobs.*"}`, `subscribe: {deny: "uttt.submitter.*"}`, `subscribe: {deny: "uttt.presence"}`} {
		_, err := newAccountQueue(t, "max_file: 1GB", denied).submitter(nil, Options{}).Solve(t.Context(), p, solver.Request{})
		wantError(t, err, "forbids what this needs")
	}
	for _, denied := range []string{`publish: {deny: "$JS.API.>"}`, `publish: {deny: "uttt.presence"}`, `publish: {deny: "$JS.API.CONSUMER.MSG.>"}`} {
		w, err := NewWorker(t.Context(), newAccountQueue(t, "max_file: 1GB", denied).config, newSolver(t, nil), 1)
		if err == nil {
			err = w.Run(t.Context())
		}
		wantError(t, err, "forbids what this needs")
	}
}

func TestAWorkerThatCannotTakeJobsSaysWhy(t *testing.T) {
	t.Parallel()
	q := newAccountQueue(t, "max_file: 1GB, max_streams: 1", "")
	w, err := NewWorker(t.Context(), q.config, newSolver(t, nil), 1)
	if err = cmp.Or(err, q.admin().DeleteStream(t.Context(), streamName)); err != nil {
		t.Fatal(err)
	}
	q.makeStream(jetstream.StreamConfig{Name: "OTHER"})
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = w.Run(ctx) })
	defer running.Wait()
	defer stop()
	eventually(t, "the worker said why", func() bool { return strings.Contains(q.said(), "maximum number of streams") })
}
