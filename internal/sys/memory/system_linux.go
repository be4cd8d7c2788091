package memory

import (
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// preferHugePages is only advice: without huge pages the block is merely slower.
func preferHugePages(block []byte) { _ = unix.Madvise(block, unix.MADV_HUGEPAGE) }

// Total returns the bytes of memory that the process may use, or 0 if unknown:
// the machine's, or less by the limit of its control group or of one above that.
func Total() int64 { return total() }

var total = sync.OnceValue(func() int64 { return least(memlimit.FromSystem, memlimit.FromCgroup) })

// least passes over a source that fails, as one does that has no limit.
func least(sources ...memlimit.Provider) (bytes int64) {
	for _, source := range sources {
		if limit, err := source(); err == nil && (bytes == 0 || limit < uint64(bytes)) {
			bytes = int64(limit)
		}
	}
	return bytes
}
