//go:build unix

package store

import "golang.org/x/sys/unix"

// releasePages stops a mapping that has been read through from counting as memory in use.
func releasePages(mapping []byte) { _ = unix.Madvise(mapping, unix.MADV_DONTNEED) }
