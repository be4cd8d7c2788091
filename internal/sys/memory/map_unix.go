//go:build unix

package memory

import "golang.org/x/sys/unix"

// reserve fails if the block would leave too little address space under ulimit -v.
func reserve(size int) ([]byte, error) {
	trial, err := unix.Mmap(-1, 0, size+min(size, headroom), unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, err
	}
	release(trial)
	return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
}

func release(mapping []byte) { _ = unix.Munmap(mapping) }
