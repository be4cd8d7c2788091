package protocol

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// isolate lets Ctrl-C reach only the referee.
func isolate(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killTree leaves a program that has ended alone, as Windows soon reuses its id.
func killTree(leader *os.Process) {
	_ = leader.WithHandle(func(uintptr) {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
	})
	_ = leader.Kill()
}
