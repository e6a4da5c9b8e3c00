//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives a command a session of its own, with no terminal to read or draw on.
func isolate(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func killAll(process *os.Process) error { return syscall.Kill(-process.Pid, syscall.SIGKILL) }
