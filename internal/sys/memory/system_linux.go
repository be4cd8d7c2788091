package memory

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// preferHugePages is only advice: without huge pages the block is merely slower.
func preferHugePages(block []byte) { _ = unix.Madvise(block, unix.MADV_HUGEPAGE) }

// Total returns the bytes of memory that the machine or container has, or 0 if unknown.
func Total() int64 {
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) != nil {
		return 0
	}
	total := int64(info.Totalram) * int64(info.Unit)
	if text, err := os.ReadFile("/sys/fs/cgroup/memory.max"); err == nil {
		if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
			total = min(total, limit)
		}
	}
	return total
}
