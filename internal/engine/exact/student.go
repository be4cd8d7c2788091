package exact

import (
	"runtime"
	"sync/atomic"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// student fine-tunes a guide on the proof in hand. What the search finds below a node is a
// better view than the guide's and costs nothing, and the nodes still to come are much like it.
type student struct {
	// teacher is the guide as it was trained.
	teacher *nnue.Network
	// own is this student's copy. Once it has been started for the proof in hand, it is offered to helpers too.
	own     *nnue.Copy
	offered atomic.Pointer[nnue.Copy]
	// lead is the student whose copy this one tunes: itself, unless its thread is a helper.
	lead *student

	// These are in use once the student is learning.
	learner     nnue.Learner
	corrections *corrections
	wipes       uint32

	// visits counts the nodes since the teacher was set.
	visits int
	// sprinter learns too. It is kept for the next proof, but not what it has learnt.
	sprinter *compact.Sprinter

	// Labels wait for a batch, since the sums along the path have to be made again after one.
	batch  [16]label
	labels int
}

// StudentBytes is the most memory that fine-tuning one guide takes, unless CorrectionBytes allows more.
const StudentBytes = nnue.CopyBytes + leastCorrectionBytes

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

// studentFor returns the student of a question with a limit of plies, or of one without.
func (pr *Prover) studentFor(limited bool) *student {
	if limited {
		return &pr.lengthStudent
	}
	return &pr.resultStudent
}

// network returns the network to start a search with.
func (s *student) network(teacher *nnue.Network, lead *student, correctionBytes int64) *nnue.Network {
	if s.teacher != teacher {
		s.teacher, s.visits, s.labels = teacher, 0, 0
		s.offered.Store(nil)
	}
	if s.lead = lead; s.takeUp(correctionBytes) {
		return s.learner.Network
	}
	return teacher
}

// visit counts a node, and reports whether the student wants labels.
func (pr *Prover) visit() bool {
	s := pr.student
	if s.visits++; !s.learning() {
		if s.lead == s && pr.TuneFrom > 0 && s.visits*pr.pace()%pr.TuneFrom == 0 {
			s.offerCopy()
		}
		if s.takeUp(pr.CorrectionBytes) {
			pr.position.SetNetwork(s.learner.Network)
		}
	}
	if s.visits == pr.sprinterTaughtFrom() {
		pr.startSprinter(s)
	}
	return s.learning()
}

func (pr *Prover) startSprinter(s *student) {
	if s.sprinter == nil {
		s.sprinter = compact.NewSprinter((*sprintMemory)(pr))
	}
	s.sprinter.Forget()
}

func (s *student) learning() bool { return s.learner.Copy != nil }

func (s *student) offerCopy() {
	if s.own == nil {
		own, err := nnue.NewCopy()
		if err != nil {
			// Without the address space for a copy, proofs are only slower.
			return
		}
		s.own = own
		runtime.AddCleanup(own, (*nnue.Network).Close, own.Network)
	}
	s.own.Start(s.teacher)
	s.offered.Store(s.own)
}

// takeUp starts learning on the lead's copy, and reports whether there is one.
func (s *student) takeUp(correctionBytes int64) bool {
	if s.learner.Copy = s.lead.offered.Load(); s.learner.Copy == nil {
		return false
	}
	if s.corrections == nil {
		s.corrections = new(corrections)
	}
	// Labels that are still waiting may be for another copy.
	if s.labels -= s.labels % len(s.batch); s.labels == 0 {
		s.corrections.forget(correctionBytes)
	}
	s.wipes = s.learner.Wipes()
	return true
}

func (s *student) learn(c *compact.Position, l label, r rate) {
	s.batch[s.labels%len(s.batch)] = l
	if s.labels++; s.labels%len(s.batch) != 0 {
		return
	}
	if wipes := s.learner.Wipes(); wipes != s.wipes {
		s.wipes = wipes
		c.SetNetwork(s.learner.Network)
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
