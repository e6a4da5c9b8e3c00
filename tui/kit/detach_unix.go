//go:build unix

package kit

import (
	"os/exec"
	"syscall"
)

// detach keeps a program off the terminal, and alive when the terminal is closed.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
