//go:build (amd64 || arm64) && !purego

package memory

import "unsafe"

// Prefetch starts loading the address into the cache.
//
//go:noescape
func Prefetch(address unsafe.Pointer)

// PrefetchThree is Prefetch for three, at the cost of one call.
//
//go:noescape
func PrefetchThree(a, b, c unsafe.Pointer)
