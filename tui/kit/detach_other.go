//go:build !unix

package kit

import "os/exec"

// detach has nothing to do on Windows, whose opener takes no console.
func detach(*exec.Cmd) {}
