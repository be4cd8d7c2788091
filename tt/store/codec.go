package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var errMalformed = errors.New("the entry is malformed")

func appendKey(key []byte, kind byte, canonical *game.Position) []byte {
	key, _ = canonical.AppendBinary(append(key, formatVersion, kind)) // It never fails.
	return key
}

func binaryOf(p *game.Position) []byte { return proofKey(p)[2:] }

func proofKey(canonical *game.Position) []byte {
	return appendKey(make([]byte, 0, proofKeySize), proofKind, canonical)
}

func estimateKey(canonical *game.Position, evaluator uint64) []byte {
	key := appendKey(make([]byte, 0, estimateKeySize), estimateKind, canonical)
	return binary.BigEndian.AppendUint64(key, evaluator)
}

func proofRecord(key []byte, proof solver.Proof) record {
	value := binary.AppendUvarint(nil, proof.Nodes)
	value = append(value, byte(proof.Bounds.Lower), byte(proof.Bounds.Upper))
	return newRecord(key, appendLine(value, proof.Line))
}

func estimateRecord(key []byte, estimate solver.Estimate) record {
	value := binary.AppendUvarint(nil, estimate.Nodes)
	value = binary.AppendUvarint(value, uint64(estimate.Depth))
	value = binary.AppendUvarint(value, uint64(estimate.Time))
	value = append(value, byte(len(estimate.Moves)))
	for _, move := range estimate.Moves {
		value = binary.BigEndian.AppendUint64(value, math.Float64bits(move.Expected))
		value = appendLine(value, move.Line)
	}
	return newRecord(key, value)
}

func appendLine(value []byte, line []game.Move) []byte {
	value = append(value, byte(len(line)))
	for _, move := range line {
		value = append(value, byte(move))
	}
	return value
}

func (r record) position() (game.Position, error) {
	var p game.Position
	err := p.UnmarshalBinary(r.positionBytes())
	return p, err
}

// proof decodes the value of a proof, and reports whether it is well formed.
func (r record) proof() (solver.Proof, bool) {
	in := decoder{data: r.value()}
	proof := solver.Proof{Nodes: in.uvarint()}
	proof.Bounds = solver.Bounds{Lower: solver.Score(in.byte()), Upper: solver.Score(in.byte())}
	proof.Line = in.line()
	return proof, in.done()
}

// estimate decodes the value of an estimate, and reports whether it is well formed.
func (r record) estimate() (solver.Estimate, bool) {
	in := decoder{data: r.value()}
	estimate := solver.Estimate{Nodes: in.uvarint(), Depth: int(in.uvarint()), Time: time.Duration(in.uvarint())}
	for range in.byte() {
		expected := math.Float64frombits(binary.BigEndian.Uint64(in.take(8)))
		estimate.Moves = append(estimate.Moves, solver.MoveEstimate{Expected: expected, Line: in.line()})
	}
	return estimate, in.done()
}

// validate checks all that can be checked of a sealed record without a search.
func (r record) validate() error {
	if r.version() != formatVersion {
		return fmt.Errorf("the entry is in format %d", r.version())
	}
	p, err := r.position()
	if err != nil {
		return err
	}
	if _, symmetry := p.Canonical(); symmetry != 0 {
		return errors.New("the position is not in its canonical symmetry")
	}
	switch r.kind() {
	case proofKind:
		if proof, ok := r.proof(); ok {
			return validateProof(p, proof)
		}
	case estimateKind:
		if estimate, ok := r.estimate(); ok {
			return validateEstimate(p, estimate)
		}
	}
	return errMalformed
}

// combine merges two valid records of one key: proofs as solver.Proof.Merge does,
// and estimates by keeping the deeper. It reports false for a contradiction.
func combine(a, b record) (record, bool) {
	if a.kind() == estimateKind {
		first, _ := a.estimate()
		second, _ := b.estimate()
		if first.Depth > second.Depth || first.Depth == second.Depth && first.Time >= second.Time {
			return a, true
		}
		return b, true
	}
	first, _ := a.proof()
	second, _ := b.proof()
	merged, ok := first.Merge(second)
	return proofRecord(a.key(), merged), ok
}

// decoder reads a value field by field. Past the end it gives zeros and fails.
type decoder struct {
	data   []byte
	failed bool
}

func (d *decoder) done() bool { return !d.failed && len(d.data) == 0 }

func (d *decoder) take(n int) []byte {
	if n > len(d.data) {
		d.failed = true
		return make([]byte, n)
	}
	taken := d.data[:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) byte() byte { return d.take(1)[0] }

func (d *decoder) uvarint() uint64 {
	value, size := binary.Uvarint(d.data)
	d.failed = d.failed || size <= 0
	d.take(max(size, 0))
	return value
}

func (d *decoder) line() []game.Move {
	var line []game.Move
	for _, move := range d.take(int(d.byte())) {
		line = append(line, game.Move(move))
	}
	return line
}
