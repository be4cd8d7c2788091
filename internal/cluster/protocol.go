// Package cluster carries jobs between submitters and workers over NATS JetStream.
//
// Jobs wait in a stream, and the server hands one out again if its worker falls
// silent. A worker reports to the job's submitter before it starts, while it works
// and when it is done, and each time is told whether the job is still wanted. So
// the submitter alone decides what counts, and a job may safely be sent twice.
package cluster

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// version changes with the meaning of any message. The fields of header, report
// and presence that name a version, a job or a sender stay as they are for ever,
// so that a mismatch can be explained.
const version = 2

const (
	streamName = "UTTT_JOBS"
	// jobSubjects end in the version, so that releases can share a server.
	jobSubjects = "uttt.jobs."
	// Submitters get reports, and workers cancellations, under their own names.
	submitterSubjects = "uttt.submitter."
	workerSubjects    = "uttt.worker."
	presenceSubject   = "uttt.presence"
	rollCallSubject   = "uttt.rollcall"

	// wanted and unwanted are the replies to a report.
	wanted, unwanted = "yes", "no"
)

var (
	jobSubject = jobSubjects + "v" + strconv.Itoa(version)
	// Workers pass each other table entries under the name of the submitter that they are for.
	entrySubjects = "uttt.entries.v" + strconv.Itoa(version) + "."
	consumerName  = "workers-v" + strconv.Itoa(version)
)

// header says whose a job is.
type header struct {
	Version   int    `json:"version"`
	Submitter string `json:"submitter"`
	Number    uint64 `json:"number"`
}

type kind string

const (
	solveJob  kind = "solve"
	askJob    kind = "ask"
	reviewJob kind = "review"
)

type job struct {
	header
	Kind kind `json:"kind"`
	// Position is in binary form.
	Position []byte `json:"position"`
	Limits   limits `json:"limits"`

	Goal     solver.Goal `json:"goal,omitzero"`
	Question *question   `json:"question,omitzero"`
	// ShareFrom, if set, is the least work behind a table entry that goes to the other workers.
	ShareFrom uint64        `json:"share_from,omitzero"`
	Moves     []game.Move   `json:"moves,omitzero"`
	GameTime  time.Duration `json:"game_time,omitzero"`
}

// limits is a solver.Limits.
type limits struct {
	Time  time.Duration `json:"time,omitzero"`
	Nodes uint64        `json:"nodes,omitzero"`
	Depth int           `json:"depth,omitzero"`
}

// question is a proved.Question.
type question struct {
	Attacker game.Side `json:"attacker"`
	Plies    int       `json:"plies"`
}

func newJob(k kind, p game.Position, l solver.Limits) job {
	position, _ := p.AppendBinary(nil)
	return job{Kind: k, Position: position, Limits: limits(l)}
}

type state string

const (
	working state = "working"
	done    state = "done"
	// stopped is a job that was cut short, with the result so far.
	stopped state = "stopped"
	failed  state = "failed"
)

// attempt is one worker's go at a job.
type attempt struct {
	Worker string `json:"worker"`
	Turn   uint64 `json:"turn"`
}

type report struct {
	attempt
	Number uint64 `json:"number"`
	State  state  `json:"state"`
	Error  string `json:"error,omitzero"`
	// Progress is the part of a review that is done.
	Progress float64 `json:"progress,omitzero"`
	// Result is read later, so that a malformed one is still known to end its job.
	Result json.RawMessage `json:"result,omitzero"`
}

// presence is a worker's sign of life. One with no slots is leaving.
type presence struct {
	Version int    `json:"version"`
	Worker  string `json:"worker"`
	Slots   int    `json:"slots"`
}

// encode is for the messages above, which hold nothing that JSON cannot.
func encode(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	return data
}
