//go:build !unix

package process

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func killAll(process *os.Process) error { return process.Kill() }
