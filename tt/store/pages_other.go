//go:build !unix

package store

func releasePages([]byte) {}
