package exact

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// Lessons are what a prover has learnt on the proof in hand, for a later run to go on with. They only steer.
// Each of the two guides has a lessonHeader, and unless that is empty its hunch, its corrections and its rows.
// A checksum ends them. They are large, so they go as they lie in memory.

type lessonHeader struct{ Visits, Labels, Corrections int64 }

// WriteLessons writes at most about so many bytes, and returns what is left of them. The
// stamp names the guides. With no room it reads nothing, and only then may a search be running.
func (pr *Prover) WriteLessons(w io.Writer, stamp uint64, room int64) (left int64, err error) {
	checksum := xxhash.NewWithSeed(stamp)
	for _, s := range []*student{&pr.resultStudent, &pr.lengthStudent} {
		if room, err = s.writeLessons(io.MultiWriter(w, checksum), room); err != nil {
			return 0, err
		}
	}
	return room, binary.Write(w, binary.NativeEndian, checksum.Sum64())
}

// ReadLessons goes on from them, or from nothing if they are damaged or have another stamp. No search may be running.
func (pr *Prover) ReadLessons(r io.Reader, stamp uint64) {
	checksum, written := xxhash.NewWithSeed(stamp), uint64(0)
	summed := io.TeeReader(r, checksum)
	err := cmp.Or(pr.readLessons(summed, &pr.resultStudent, pr.Guide), pr.readLessons(summed, &pr.lengthStudent, pr.LengthGuide), binary.Read(r, binary.NativeEndian, &written))
	if err != nil || written != checksum.Sum64() {
		pr.Forget()
	}
}

// writeLessons leaves out corrections to fit the room, and everything if that is not enough.
func (s *student) writeLessons(w io.Writer, room int64) (left int64, err error) {
	var kept []correction
	if room > 0 && s.teacher != nil && s.offered.Load() != nil && s.sprinter != nil {
		left = room - int64(len(s.sprinter.Learnt())) - s.own.DumpBytes()
		kept = s.corrections.within(left)
	}
	if kept == nil {
		return room, binary.Write(w, binary.NativeEndian, lessonHeader{})
	}
	err = binary.Write(w, binary.NativeEndian, lessonHeader{int64(s.visits), int64(s.labels), int64(len(kept))})
	for _, part := range [][]byte{s.sprinter.Learnt(), memory.Bytes(kept)} {
		if err == nil {
			_, err = w.Write(part)
		}
	}
	return left - int64(len(kept))*correctionSize, cmp.Or(err, s.own.Dump(w))
}

func (pr *Prover) readLessons(r io.Reader, s *student, teacher *nnue.Network) error {
	var header lessonHeader
	if err := binary.Read(r, binary.NativeEndian, &header); err != nil || header == (lessonHeader{}) {
		return err
	}
	s.teacher, s.lead, s.labels = teacher, s, 0
	if s.offerCopy(); !s.takeUp(pr.CorrectionBytes) {
		return errors.New("no room for a copy of the guide")
	}
	// The labels that were waiting for a batch are gone.
	s.visits, s.labels = int(header.Visits), max(int(header.Labels), 0)/len(s.batch)*len(s.batch)
	pr.startSprinter(s)
	_, err := io.ReadFull(r, s.sprinter.Learnt())
	return cmp.Or(err, s.corrections.load(r, header.Corrections), s.own.Load(r))
}
