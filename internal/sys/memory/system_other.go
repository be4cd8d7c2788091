//go:build !linux && !darwin && !windows

package memory

func preferHugePages([]byte) {}

// Total returns 0, since this system's memory size is unknown.
func Total() int64 { return 0 }
