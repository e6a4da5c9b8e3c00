//go:build unix

package box

import (
	"os"
	"os/exec"
	"syscall"
)

// Detach gives a command a session of its own, with no terminal to read or draw on.
func Detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func killAll(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }
