//go:build !unix

package box

import (
	"os"
	"os/exec"
)

// Detach does nothing on this system.
func Detach(*exec.Cmd) {}

func killAll(process *os.Process) { _ = process.Kill() }
