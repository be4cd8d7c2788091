//go:build !(amd64 || arm64) || purego

package memory

import "unsafe"

// Prefetch does nothing on this processor.
func Prefetch(unsafe.Pointer) {}

// PrefetchThree does nothing on this processor.
func PrefetchThree(_, _, _ unsafe.Pointer) {}
