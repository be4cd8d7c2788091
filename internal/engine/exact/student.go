package exact

import (
	"runtime"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// student fine-tunes a guide on the proof in hand. What the search finds below a node is a
// better view than the guide's and costs nothing, and the nodes still to come are much like it.
type student struct {
	// teacher is the guide as it was trained, and learner is a copy of it once learning is set.
	teacher  *nnue.Network
	learner  *nnue.Learner
	learning bool
	// visitsLeft counts down to the start of learning.
	visitsLeft int

	// Labels wait for a batch, since the sums along the path have to be made again after one.
	batch  [16]label
	labels int
}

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

// network returns the network to start a search with. A new teacher is used as it is for
// so many visits, or for good if that is 0.
func (s *student) network(teacher *nnue.Network, visits int) *nnue.Network {
	if s.teacher != teacher {
		s.teacher, s.learning, s.visitsLeft = teacher, false, visits
	}
	if s.learning {
		return s.learner.Network
	}
	return teacher
}

// visit counts a node, and reports whether the student wants labels.
func (s *student) visit(c *compact.Position) bool {
	if s.visitsLeft--; s.visitsLeft == 0 {
		s.start(c)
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
		s.learner = learner
		runtime.AddCleanup(learner, (*nnue.Network).Close, learner.Network)
	}
	s.learner.Start(s.teacher)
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
	thousandths := r.after(s.labels)
	for i := range s.batch {
		l := &s.batch[i]
		errors := l.errors(s.learner.Predict(c.Rules(), &l.rows))
		s.learner.Correct(&l.rows, &errors, thousandths)
	}
	c.SumAgain()
}
