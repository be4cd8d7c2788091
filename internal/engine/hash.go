package engine

import (
	"fmt"
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// hash is the memory that all threads search with: the table, and the memo of the estimates.
type hash struct {
	table     *tt.Table
	memo      *estimate.Memo
	memoBlock memory.Block[uint64]
	// memoShare is what the table has given up for the memo. The least memo comes on top.
	memoShare int64
	// correctionBytes is each thread's exact.Prover.CorrectionBytes.
	correctionBytes int64
}

// memoDivisor gives the memo an eighth of the hash.
const memoDivisor = 8

func newHash(wanted int64, threads int) (h hash, err error) {
	// The networks come first, since the rest can shrink to fit and they cannot.
	if err = nnue.Reserve(threads); err != nil {
		return h, err
	}
	// The usual headroom has the fine-tuned guides of two threads in it.
	const guidesPerThread = 2
	students := int64(max(threads-2, 0)) * guidesPerThread * exact.StudentBytes
	size, err := memory.FitBeside(wanted, memory.Total(), students)
	if err != nil {
		return h, err
	}
	// Their corrections may grow to a quarter as much again, as far as that fits too.
	if roomy, err := memory.FitBeside(size+size/4, memory.Total(), students); err == nil {
		h.correctionBytes = (roomy - size) / guidesPerThread / int64(threads)
	}
	memoBytes := min(max(size/memoDivisor, estimate.LeastMemoBytes), estimate.MostMemoBytes)
	if h.table, err = tt.New(size - memoBytes + estimate.LeastMemoBytes); err != nil {
		return h, err
	}
	// If the table has had to shrink, so does the memo.
	memoBytes = min(memoBytes, max(h.table.Size()/(memoDivisor-1), estimate.LeastMemoBytes))
	if h.memoBlock, err = memory.Map[uint64](int(memoBytes / 8)); err != nil {
		h.table.Close()
		return h, fmt.Errorf("no memory for the estimates: %w", err)
	}
	h.memo, h.memoShare = estimate.NewMemo(h.memoBlock.Items), memoBytes-estimate.LeastMemoBytes
	return h, nil
}

// HashBytes returns the memory that searches may take.
func (h *hash) HashBytes() int64 { return h.table.Size() + h.memoShare }

// Warm takes all of that memory now.
func (h *hash) Warm() {
	h.table.Grow(math.MaxUint64)
	clear(h.memoBlock.Items)
}

// Clear forgets everything. No call may be running.
func (h *hash) Clear() { h.table.Clear() }

// Close frees the memory. No call may be running.
func (h *hash) Close() {
	h.table.Close()
	h.memoBlock.Release()
}
