//go:build !unix

package memory

// The Go heap takes large blocks fresh from the system, so they too stay untouched.
func reserve(size int) ([]byte, error) { return make([]byte, size), nil }

func release([]byte) {}
