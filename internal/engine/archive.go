package engine

import (
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
)

// All of a job's proofs come from the store and go to it through this file.

// mostHeld is how many proofs a job holds back at most. They are the work of
// hundreds of millions of nodes.
const mostHeld = 1 << 16

// ledger is the proofs that a job has found worth storing. Those that may rest on
// the store are held back until the job has ended without a contradiction.
type ledger struct {
	lock    sync.Mutex
	entries map[game.Position]ledgerEntry
}

type ledgerEntry struct {
	Proof
	held bool
}

// lookUp returns what the store and the ledger know of a position.
func (j *job) lookUp(p *game.Position) (Proof, bool) {
	stored, isStored := j.read(p)
	j.ledger.lock.Lock()
	own, isOwn := j.ledger.entries[*p]
	j.ledger.lock.Unlock()
	if isOwn && (!isStored || own.Bounds.Merge(stored.Bounds) == own.Bounds) {
		return own.Proof, true
	}
	if !isStored {
		return Proof{}, false
	}
	j.epoch.recalled.Store(true)
	sound := stored.sound(p)
	if sound && isOwn {
		stored, sound = stored.Merge(own.Proof)
	}
	if !sound {
		j.contradict(p)
	}
	return stored, sound
}

func (j *job) read(p *game.Position) (proof Proof, ok bool) {
	if j.epoch.distrustsStore {
		return j.engine.store.CertifiedProof(*p)
	}
	if proof, ok = j.engine.store.Proof(*p); ok {
		_, err := variation.Follow(*p, proof.Line)
		ok = err == nil
	}
	return proof, ok
}

func (j *job) save(p *game.Position, proof Proof) {
	if j.inGroup() || j.void() {
		return
	}
	held := j.epoch.recalled.Load()
	if !held {
		j.engine.store.SaveProof(*p, proof)
	} else if known, ok := j.lookUp(p); ok && known.Bounds.Merge(proof.Bounds).Crossed() {
		j.contradict(p)
	}
	if entries, agree := j.ledger.add(p, proof, held); !agree {
		j.contradict(p)
	} else if entries >= mostHeld && !j.void() {
		j.release()
	}
}

func (l *ledger) add(p *game.Position, proof Proof, held bool) (entries int, agree bool) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if old, ok := l.entries[*p]; ok {
		if proof, agree = old.Merge(proof); !agree {
			return len(l.entries), false
		}
		held = held || old.held
	} else if l.entries == nil {
		l.entries = map[game.Position]ledgerEntry{}
	}
	l.entries[*p] = ledgerEntry{proof, held}
	return len(l.entries), true
}

// release stores what was held back.
func (j *job) release() {
	j.ledger.lock.Lock()
	defer j.ledger.lock.Unlock()
	for p, entry := range j.ledger.entries {
		if entry.held {
			j.engine.store.SaveProof(p, entry.Proof)
		}
	}
	j.ledger.entries = nil
}

// archive is a job as the exact searches see it.
type archive struct{ *job }

func (a archive) Recall(p *game.Position) proved.Value {
	if proof, ok := a.lookUp(p); ok {
		return proof.value()
	}
	return proved.Open()
}

func (a archive) Keep(p *game.Position, v proved.Value, nodes uint64) {
	a.save(p, Proof{Bounds: v.Bounds, Line: []game.Move{moveOf(p, v)}, Nodes: nodes})
}
