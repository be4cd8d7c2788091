package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

func TestAWorkerRefusesAnotherVersionAndDropsNonsense(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	s := q.submitter(nil, Options{})
	c := &call{outcome: make(chan report, 1)}
	s.locked(func() { s.calls[0] = c })
	future := `{"version": 3, "submitter": "` + s.name + `", "number": 0, "kind": {"new": true}}`
	for _, message := range []string{"", "\xff{", `{"version": 2, "submitter": "a.>"}`, future} {
		if _, err := s.js.Publish(t.Context(), jobSubject, []byte(message)); err != nil {
			t.Fatal(err)
		}
	}
	q.worker(honest)
	if r := <-c.outcome; r.State != failed || !strings.Contains(r.Error, "protocol version 3, and the worker speaks version 2") {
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
		j.Version, j.Question = version, &question{}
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
		"question": func(j *job) { j.Question = nil },
		"plies":    func(j *job) { j.Question.Plies = 1000 },
	} {
		if _, err := read(change); err == nil {
			t.Errorf("a job with a bad %s passed", name)
		}
	}
	j, err := read(func(j *job) { j.Limits = limits{Nodes: 1 << 63, Time: 1000 * time.Hour, Depth: 1 << 20} })
	if want := (limits{Nodes: MaxJobNodes, Time: longestJob, Depth: game.MaxPlies}); err != nil || j.Limits != want {
		t.Errorf("the limits are %+v, with error %v", j.Limits, err)
	}
}

// TestTheVersionStaysReadable fails for a change of the messages that needs a new version.
func TestTheVersionStaysReadable(t *testing.T) {
	const sent = `{"version":2,"submitter":"S","number":7,"kind":"ask","position":"AgAAAAAAAAAAAAAAAAAAAAAAAAAAAA==",` +
		`"limits":{"time":4,"nodes":5,"depth":6},"goal":1,"question":{"attacker":1,"plies":81},"share_from":3,"moves":"RA==","game_time":2}`
	h, _ := readHeader([]byte(sent))
	if j, p, err := readJob(h, []byte(sent)); err != nil || p != game.Start(game.Standard) || string(encode(j)) != sent {
		t.Errorf("the job reads as %s, with error %v", encode(j), err)
	}
	const analysis = `{"lower":0,"upper":91,"expected":0.6,"moves":[{"lower":0,"upper":0,"expected":0.5,"line":"RA=="}],"depth":3,"nodes":4,"time":5,"skipped":true}`
	const reported = `{"worker":"W","turn":1,"number":7,"state":"done","result":{"analysis":` + analysis +
		`,"answer":{"steps":[{"lower":-100,"upper":0,"move":68}],"branches":[{"lower":0,"upper":91,"move":64,"works":2,"fails":3}],"nodes":5}` +
		`,"review":{"findings":[` + analysis + `],"interrupted":true}}}`
	var r report
	var w result
	err := cmp.Or(json.Unmarshal([]byte(reported), &r), json.Unmarshal(r.Result, &w))
	if r.Result = encode(w); err != nil || string(encode(r)) != reported {
		t.Errorf("the report reads as %s, with error %v", encode(r), err)
	}
}

// A drawn position is the hard case, since a zero in place of a bound would be true of it.
func TestAResultThatLacksAClaimIsRefused(t *testing.T) {
	s, positions := newSolver(t, nil), endgames(t, 40)
	p := positions[slices.IndexFunc(positions, func(p game.Position) bool { return s.Solve(t.Context(), p, solver.Request{}).Result() == solver.Draw })]
	g, start, q := annotate.Job{Start: p, Moves: p.Moves()[:1]}, game.Start(game.Standard), proved.Wins(game.X)
	sound := string(encode(result{
		Analysis: newAnalysis(s.Solve(t.Context(), p, solver.Request{})),
		Answer:   newAnswer((*engine.Engine)(s).Ask(t.Context(), start, q, 1)),
		Review:   newReview(annotate.Run(t.Context(), s, g)),
	}))
	read := func(text string) error {
		_, err := readResult(report{Result: []byte(text)}, func(w result) (any, error) {
			_, analysisErr := w.Analysis.read(p)
			_, answerErr := w.Answer.read(start, q)
			_, reviewErr := w.Review.read(g)
			return nil, cmp.Or(analysisErr, answerErr, reviewErr)
		})
		return err
	}
	if err := read(sound); err != nil {
		t.Fatal(err)
	}
	for _, at := range regexp.MustCompile(`"(lower|upper|expected|move|line)":[^,}]+`).FindAllStringSubmatchIndex(sound, -1) {
		for _, instead := range []string{`"other":0`, sound[at[0]:at[3]] + `":null`, sound[at[0]:at[3]] + `":300`} {
			if read(sound[:at[0]]+instead+sound[at[1]:]) == nil {
				t.Fatalf("%s passed in place of %s", instead, sound[at[0]:at[1]])
			}
		}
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
		func(r *result) { r.Analysis.Lower = new(int8(5)) },
		func(r *result) { r.Analysis.bounds = bounds{} },
		func(r *result) { r.Analysis.Moves[0].Line = []game.Move{0xee} },
		func(r *result) { r.Analysis.Moves = r.Analysis.Moves[1:] },
		func(r *result) {
			r.Analysis.Moves[0].Line = append(r.Analysis.Moves[0].Line, r.Analysis.Moves[0].Line[0])
		},
	} {
		spoilers <- spoil
		_, err := s.Solve(t.Context(), p, solver.Request{})
		wantError(t, err, "unsound")
		<-spoilers
	}
	spoilers <- func(r *result) { r.Answer.Branches = nil }
	_, _, err := remote{s}.Ask(t.Context(), game.Start(game.Standard), proved.Wins(game.X), 1)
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
	g := annotate.Job{Start: start, Opening: 1, Budget: annotate.Budget{Position: solver.Limits{Nodes: 20_000}}}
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
