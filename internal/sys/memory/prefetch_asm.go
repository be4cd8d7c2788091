//go:build (amd64 || arm64) && !purego

package memory

import "unsafe"

// Prefetch starts loading the address into the cache.
//
//go:noescape
func Prefetch(address unsafe.Pointer)
