package cluster

import (
	"context"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

func TestAWorkerRefusesAnotherVersionAndDropsNonsense(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	s := q.submitter(nil, Options{})
	c := &call{outcome: make(chan report, 1)}
	s.locked(func() { s.calls[0] = c })
	future := `{"version": 2, "submitter": "` + s.name + `", "number": 0, "kind": {"new": true}}`
	for _, message := range []string{"", "\xff{", `{"version": 1, "submitter": "a.>"}`, future} {
		if _, err := s.js.Publish(t.Context(), jobSubject, []byte(message)); err != nil {
			t.Fatal(err)
		}
	}
	q.worker(honest)
	if r := <-c.outcome; r.State != failed || !strings.Contains(r.Error, "protocol version 2, and the worker speaks version 1") {
		t.Errorf("the report is %+v", r)
	}
	solveAll(t, s, endgames(t, 2))()
	if !strings.Contains(q.said(), "not a job") {
		t.Errorf("the worker said only %q", q.said())
	}
}

func TestJobsAreCheckedAndClamped(t *testing.T) {
	read := func(change func(*job)) (job, error) {
		j := newJob(askJob, game.Start(game.Standard), solver.Limits{})
		j.Version = version
		change(&j)
		j, _, err := readJob(j.header, encode(j))
		return j, err
	}
	for name, change := range map[string]func(*job){
		"kind":     func(j *job) { j.Kind = "shell" },
		"position": func(j *job) { j.Position = j.Position[1:] },
		"rules":    func(j *job) { j.Position[0] = 9 },
		"moves":    func(j *job) { j.Moves = []game.Move{0, 0} },
		"goal":     func(j *job) { j.Goal = 200 },
		"time":     func(j *job) { j.Limits.Time = -1 },
		"attacker": func(j *job) { j.Question.Attacker = 2 },
		"plies":    func(j *job) { j.Question.Plies = 1000 },
	} {
		if _, err := read(change); err == nil {
			t.Errorf("a job with a bad %s passed", name)
		}
	}
	j, err := read(func(j *job) { j.Limits = solver.Limits{Nodes: 1 << 63, Time: 1000 * time.Hour, Depth: 1 << 20} })
	if want := (solver.Limits{Nodes: MaxJobNodes, Time: longestJob, Depth: game.MaxPlies}); err != nil || j.Limits != want {
		t.Errorf("the limits are %+v, with error %v", j.Limits, err)
	}
}

// TestVersion1StaysReadable fails for a change of the messages that needs a new version.
func TestVersion1StaysReadable(t *testing.T) {
	const sent = `{"version":1,"submitter":"S","number":7,"kind":"ask","position":"AgAAAAAAAAAAAAAAAAAAAAAAAAAAAA==",` +
		`"limits":{"Time":0,"Nodes":5,"Depth":0},"question":{"Attacker":1,"Plies":81}}`
	h, _ := readHeader([]byte(sent))
	if j, p, err := readJob(h, []byte(sent)); err != nil || p != game.Start(game.Standard) || string(encode(j)) != sent {
		t.Errorf("the job reads as %s, with error %v", encode(j), err)
	}
	const reported = `{"worker":"W","turn":1,"number":7,"state":"done","result":{"answer":{"Trail":[{"Lower":-100,"Upper":0,"Move":68}],` +
		`"Branches":[{"Lower":0,"Upper":91,"Move":64,"Works":2,"Fails":3}],"Nodes":5}}}`
	var r report
	if err := json.Unmarshal([]byte(reported), &r); err != nil || string(encode(r)) != reported {
		t.Errorf("the report reads as %s, with error %v", encode(r), err)
	}
}

func openStore(t *testing.T) *store.Store {
	t.Helper()
	disk, err := store.Open(t.TempDir(), store.Options{Warn: func(err error) { t.Error(err) }})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = disk.Close() })
	return disk
}

func TestUnsoundResultsReachNeitherOutputNorStore(t *testing.T) {
	t.Parallel()
	spoilers := make(chan func(*result), 1)
	q, disk, p := newQueue(t), openStore(t), endgames(t, 1)[0]
	q.worker(func(_ context.Context, _ *Worker, _ game.Position, run func() result) result {
		r, spoil := run(), <-spoilers
		spoilers <- spoil
		spoil(&r)
		return r
	})
	s := q.submitter(disk, Options{})
	for _, spoil := range []func(*result){
		func(r *result) { r.Analysis = nil },
		func(r *result) { r.Analysis.Lower = 5 },
		func(r *result) { r.Analysis.Line = []game.Move{0xee} },
		func(r *result) { r.Analysis.Moves = r.Analysis.Moves[1:] },
		func(r *result) { r.Analysis.Moves[0].Line = append(r.Analysis.Moves[0].Line, r.Analysis.Line[0]) },
	} {
		spoilers <- spoil
		_, err := s.Solve(t.Context(), p, solver.Request{})
		wantError(t, err, "unsound")
		<-spoilers
	}
	spoilers <- func(r *result) { r.Answer.Branches = nil }
	_, _, err := remote{s}.Ask(t.Context(), game.Start(game.Standard), solver.Question{Plies: game.MaxPlies}, 1)
	wantError(t, err, "unsound")
	if proof, ok := disk.Proof(p); ok {
		t.Errorf("the store has %v", proof)
	}
}

func TestTheStoreKeepsResultsAndThenAnswersWithoutJobs(t *testing.T) {
	t.Parallel()
	q, disk, positions := newQueue(t), openStore(t), endgames(t, 15)
	leave := q.worker(honest)
	solveAll(t, q.submitter(disk, Options{JobNodes: 100}), positions)()
	leave()
	again := q.submitter(disk, Options{Wait: testDeadline})
	if solveAll(t, again, positions)(); again.Jobs() != 0 {
		t.Errorf("the second run sent %d jobs", again.Jobs())
	}
}

func TestAReviewEqualsALocalOne(t *testing.T) {
	t.Parallel()
	q, disk, start := newQueue(t), openStore(t), endgames(t, 1)[0]
	q.worker(honest)
	g := annotate.Job{Start: start, Budget: annotate.Budget{Position: solver.Limits{Nodes: 20_000}}}
	for p := start; p.Status() == game.Ongoing; p.Play(g.Moves[len(g.Moves)-1]) {
		g.Moves = append(g.Moves, p.Moves()[0])
	}
	got, err := q.submitter(disk, Options{}).Review(t.Context(), g)
	want := annotate.Run(t.Context(), newSolver(t, nil), g)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and error %v\nwant %+v", got, err, want)
	}
	if proof, ok := disk.Proof(start); !ok || proof.Bounds != want.Plies[0].Before.Bounds {
		t.Errorf("the store has %v", proof)
	}
}
