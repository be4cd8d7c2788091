// Command uttt-analyze solves and analyses Ultimate Tic-Tac-Toe positions.
package main

import (
	"os"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/interrupt"
)

const programName = "uttt-analyze"

func main() {
	shareOneArena()
	os.Exit(run(interrupt.OnSignal(), os.Args[1:], system{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv}))
}
