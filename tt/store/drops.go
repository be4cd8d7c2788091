package store

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
)

// drops is what a run knows of the proofs that others have dropped since it began.
// Its solver may have learned one, and would save it again, or what follows from it.
// They are told through a file with a line for each dropped position.
type drops struct {
	// heeded is how much of that file is known, or was there before. It changes under both locks.
	heeded int64
	// doubted holds the positions that were dropped after this run had read from the store.
	doubted variation.Images
}

// lend returns the records of a key for a solver to learn.
func (s *Store) lend(key []byte) []record {
	s.mu.RLock()
	defer s.mu.RUnlock()
	found := s.recordsOf(key)
	if len(found) > 0 && !s.lent.Load() {
		s.lent.Store(true)
	}
	return found
}

// inDoubt reports whether a record may rest on a dropped proof.
func (d *drops) inDoubt(r record) bool {
	if len(d.doubted) == 0 {
		return false
	}
	p, _ := r.position()
	return d.doubted.MayFollow(&p) || d.doubted.MayPrecede(&p)
}

// announceDrop tells other runs of proofs that no file holds any longer.
func (s *Store) announceDrop(proofs []record) error {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	if err := s.heedDrops(); err != nil {
		return err
	}
	lines := []byte{'\n'} // It ends any line that a kill has torn.
	for _, r := range proofs {
		lines = append(hex.AppendEncode(lines, r.positionBytes()), '\n')
	}
	err := writeFile(filepath.Join(s.dir, droppedName), lines)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heeded = sizeOf(s.dir, droppedName)
	return err
}

// heedDrops takes in what has been announced. The caller holds diskMu.
//
// A writer calls it between opening the journal and writing. A drop that it has not
// heard of by then has yet to seal that journal, and so to sift what is written.
func (s *Store) heedDrops() error {
	if sizeOf(s.dir, droppedName) == s.heeded {
		return nil
	}
	text, err := readFile(filepath.Join(s.dir, droppedName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The view goes first, so that nothing dropped is lent after the question below.
	if err := s.replaceView(nil); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// The last line that was heeded may have been caught half written.
	news := text[bytes.LastIndexByte(text[:min(s.heeded, int64(len(text)))], '\n')+1:]
	s.heeded = int64(len(text))
	if s.lent.Load() {
		s.doubt(news)
	}
	return nil
}

func (s *Store) doubt(lines []byte) {
	for line := range bytes.FieldsSeq(lines) {
		if p, ok := positionFromHex(string(line)); ok {
			s.doubted.Add(p)
			s.warnf("has had proofs dropped since this run began; answers that rest on them may be wrong, and are not stored, until it is started again")
		}
	}
	for _, r := range s.unsent.sorted() {
		if s.inDoubt(r) {
			s.unsent.remove(r)
		}
	}
}

func positionFromHex(text string) (p game.Position, ok bool) {
	data, err := hex.DecodeString(text)
	ok = err == nil && p.UnmarshalBinary(data) == nil
	return p, ok
}
