//go:build !linux || !cgo

package main

// shareOneArena is needed only where glibc is linked.
func shareOneArena() {}
