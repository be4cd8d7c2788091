//go:build unix

package protocol

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the program a process group of its own, so that its children
// can be killed with it and Ctrl-C reaches only the referee.
func isolate(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// killTree ignores errors: they mean that nothing is left to kill.
func killTree(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
	_ = leader.Kill() // It may have left its group.
}
