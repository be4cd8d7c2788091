package split

import (
	"context"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// lookAround is how often a search checks its limits and looks for free slots.
const lookAround = 10 * time.Millisecond

// search answers one question. Its caller holds one slot, and it borrows one for
// each further job.
type search struct {
	*Solver
	root     *node
	jobs     map[*node]context.CancelFunc
	outcomes chan outcome
	borrowed int
}

type outcome struct {
	leaf   *node
	answer engine.Answer
	worker string
	err    error
}

// answer is a engine.Delegate that can fail. What it returns is proved even then.
func (s *Solver) answer(ctx context.Context, p game.Position, q proved.Question, spend func(uint64) bool) (proved.Value, error) {
	// The probe goes on after an interrupt, to finish the line of a proved result.
	probe := s.engine().Ask(context.WithoutCancel(ctx), p, q, s.jobNodes()/probesPerJob)
	sr := &search{
		Solver: s, root: &node{Value: probe.Steps[0], position: p, question: q},
		jobs: map[*node]context.CancelFunc{}, outcomes: make(chan outcome),
	}
	if !spend(probe.Nodes) {
		return sr.root.Value, nil
	}
	err := sr.run(ctx, spend)
	return sr.root.Value, err
}

func (sr *search) run(ctx context.Context, spend func(uint64) bool) error {
	ticker := time.NewTicker(lookAround)
	defer ticker.Stop()
	defer sr.returnSlots()
	defer sr.cancelJobs(func(*node) bool { return true })
	for last := (outcome{}); !sr.root.answered() && ctx.Err() == nil; {
		sr.handOut(ctx, last.worker)
		select {
		case last = <-sr.outcomes:
			if err := sr.absorb(last); err != nil {
				return err
			}
		case <-ticker.C:
			last = outcome{}
		}
		if !spend(last.answer.Nodes) {
			break
		}
	}
	return nil
}

// handOut starts as many jobs as it has slots and leaves for. The first is chosen
// for the worker that has just become free.
func (sr *search) handOut(ctx context.Context, worker string) {
	sr.returnSlots()
	defer sr.returnSlots()
	for ; len(sr.jobs) == 0 || sr.borrowSlot(); worker = "" {
		leaf := sr.root.nextLeaf(worker)
		if leaf == nil {
			return
		}
		sr.start(ctx, leaf)
	}
}

func (sr *search) borrowSlot() bool {
	ok := sr.Slots.borrow()
	if ok {
		sr.borrowed++
	}
	return ok
}

func (sr *search) returnSlots() {
	for ; sr.borrowed > max(len(sr.jobs)-1, 0); sr.borrowed-- {
		sr.Slots.Leave()
	}
}

func (sr *search) start(ctx context.Context, leaf *node) {
	ctx, sr.jobs[leaf] = context.WithCancel(ctx)
	leaf.countRunning(1)
	budget := sr.budget(sr.root.nodes)
	go func() {
		o := outcome{leaf: leaf}
		o.answer, o.worker, o.err = sr.Workers.Ask(ctx, leaf.position, leaf.question, budget)
		select {
		case sr.outcomes <- o:
		case <-ctx.Done():
		}
	}()
}

func (sr *search) cancelJobs(chosen func(leaf *node) bool) {
	for leaf, cancel := range sr.jobs {
		if chosen(leaf) {
			cancel()
			delete(sr.jobs, leaf)
			leaf.countRunning(-1)
		}
	}
}

// absorb takes a job's outcome into the tree, and cancels the jobs that it makes needless.
func (sr *search) absorb(o outcome) error {
	if sr.jobs[o.leaf] == nil {
		return nil
	}
	if o.err != nil {
		return o.err
	}
	if err := o.leaf.learn(o.answer.Steps[0]); err != nil {
		return err
	}
	sr.learnSteps(o.leaf.position, o.answer.Steps)
	if !o.leaf.answered() {
		if err := sr.split(o.leaf, o.answer); err != nil {
			return err
		}
	}
	for n := o.leaf; n != nil; n = n.parent {
		n.worker, n.nodes = o.worker, n.nodes+o.answer.Nodes
		if err := sr.update(n); err != nil {
			return err
		}
	}
	sr.cancelJobs(func(leaf *node) bool { return leaf == o.leaf || !leaf.matters() })
	return nil
}

// learnSteps lets the local solver draw its line through a worker's proof.
func (sr *search) learnSteps(p game.Position, steps []proved.Value) {
	for _, step := range steps {
		sr.engine().Learn(p, step, 0)
		p.Play(step.Move)
	}
}

// split gives a leaf its children, with all that the worker and the store know of them.
func (sr *search) split(leaf *node, answer engine.Answer) error {
	leaf.expand(answer.Branches)
	stored := sr.engine().Ask(context.Background(), leaf.position, leaf.question, 0)
	for i, branch := range stored.Branches {
		child := leaf.children[i]
		if child.answered() && !child.question.AnsweredBy(branch.Bounds, child.position.ToMove()) && child.position.Status() == game.Ongoing {
			sr.engine().Learn(child.position, child.Value, answer.Nodes/uint64(len(leaf.children)))
		}
		if err := child.learn(branch.Value); err != nil {
			return err
		}
	}
	return leaf.learn(stored.Steps[0])
}

// update brings a node up to date, and saves it if that answers its question.
func (sr *search) update(n *node) error {
	if n.children != nil {
		if err := n.gather(); err != nil {
			return err
		}
	}
	if n.answered() {
		sr.engine().Learn(n.position, n.Value, max(n.nodes, 1))
		n.children, n.favourite = nil, nil
		if n.parent != nil {
			n.parent.refuted = true
		}
	}
	return nil
}
