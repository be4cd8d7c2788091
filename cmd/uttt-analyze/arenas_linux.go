//go:build cgo

package main

import (
	"os"
	"syscall"
)

// shareOneArena restarts the program with a single malloc arena if its address
// space is limited. A plain go build links glibc, which otherwise reserves 64 MiB
// for each thread, and under ulimit -v leaves the Go runtime none. The variable is
// read only at the start of a process. If the restart fails, the program goes on.
func shareOneArena() {
	const variable, unlimited = "MALLOC_ARENA_MAX", ^uint64(0)
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur == unlimited {
		return
	}
	if _, set := os.LookupEnv(variable); set {
		return
	}
	if self, err := os.Executable(); err == nil {
		_ = syscall.Exec(self, os.Args, append(os.Environ(), variable+"=1"))
	}
}
