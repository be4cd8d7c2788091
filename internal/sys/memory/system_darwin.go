package memory

import "golang.org/x/sys/unix"

func preferHugePages([]byte) {}

// Total returns the bytes of memory that the machine has, or 0 if unknown.
func Total() int64 {
	total, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return 0
	}
	return int64(total)
}
