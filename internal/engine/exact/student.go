package exact

import (
	"runtime"
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// student fine-tunes a guide on the proof in hand. What the search finds below a node is a
// better view than the guide's and costs nothing, and the nodes still to come are much like it.
type student struct {
	// teacher is the guide as it was trained, and learner is a copy of it once learning is set.
	teacher     *nnue.Network
	learner     *nnue.Learner
	corrections *corrections
	learning    bool
	// visits counts the nodes since the teacher was set.
	visits int
	// sprinter learns too. It is kept for the next proof, but not what it has learnt.
	sprinter *compact.Sprinter

	// Labels wait for a batch, since the sums along the path have to be made again after one.
	batch  [16]label
	labels int
}

// manyLabels marks a proof of some 200,000 nodes. It is a number of whole batches.
const manyLabels = 1 << 13

// StudentBytes is the most memory that fine-tuning one guide takes.
const StudentBytes = nnue.LearnerBytes + largeCorrections*int64(unsafe.Sizeof(correction{}))

// rate is the share of an error that a step makes up, in thousandths. It falls from first to last.
type rate struct{ first, last int }

func (r rate) after(labels int) int {
	const halfWay = 50_000
	return r.last + (r.first-r.last)*halfWay/(halfWay+labels)
}

// Forget drops what the guides have learnt, so that the next search does not depend on the last.
func (pr *Prover) Forget() {
	pr.resultStudent.teacher, pr.lengthStudent.teacher, pr.credit = nil, nil, 0
}

// network returns the network to start a search with.
func (s *student) network(teacher *nnue.Network) *nnue.Network {
	if s.teacher != teacher {
		s.teacher, s.learning, s.visits = teacher, false, 0
	}
	if s.learning {
		return s.learner.Network
	}
	return teacher
}

// visit counts a node, and reports whether the student wants labels.
func (pr *Prover) visit() bool {
	s := pr.student
	if s.visits++; s.visits == pr.TuneFrom {
		s.start(&pr.position)
	}
	if s.visits == pr.sprinterTaughtFrom() {
		if s.sprinter == nil {
			s.sprinter = compact.NewSprinter((*sprintMemory)(pr))
		}
		s.sprinter.Forget()
	}
	return s.learning
}

func (s *student) start(c *compact.Position) {
	if s.learner == nil {
		learner, err := nnue.NewLearner()
		if err != nil {
			// Without the address space for a copy, proofs are only slower.
			return
		}
		s.learner, s.corrections = learner, new(corrections)
		runtime.AddCleanup(learner, (*nnue.Network).Close, learner.Network)
	}
	s.learner.Start(s.teacher)
	s.corrections.forget()
	s.learning, s.labels = true, 0
	c.SetNetwork(s.learner.Network)
}

func (s *student) learn(c *compact.Position, l label, r rate) {
	s.batch[s.labels%len(s.batch)] = l
	if s.labels++; s.labels%len(s.batch) != 0 {
		return
	}
	if s.learner.NearlyFull() {
		s.start(c)
		return
	}
	if s.labels == manyLabels {
		s.corrections.grow()
	}
	thousandths := r.after(s.labels)
	for i := range s.batch {
		l := &s.batch[i]
		errors := l.errors(s.learner.Predict(c.Rules(), &l.rows))
		s.learner.Correct(&l.rows, &errors, thousandths)
	}
	c.SumAgain()
}
