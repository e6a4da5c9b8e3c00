//go:build unix

// Command firstframe runs a program in a terminal until it has drawn a text, so that
// the time to a first frame can be measured: firstframe TEXT COMMAND...
package main

import (
	"bytes"
	"log"
	"os"
	"os/exec"

	"github.com/creack/pty"
)

func main() {
	command := exec.Command(os.Args[2], os.Args[3:]...) //nolint:noctx // It is killed below.
	command.Env = append(os.Environ(), "TERM=xterm-256color", "COLORFGBG=15;0")
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 160, Rows: 48})
	if err != nil {
		log.Fatal(err)
	}
	var drawn []byte
	for piece := make([]byte, 1<<16); !bytes.Contains(drawn, []byte(os.Args[1])); {
		n, err := terminal.Read(piece)
		if err != nil {
			log.Fatalf("the text was never drawn: %s", drawn)
		}
		drawn = append(drawn, piece[:n]...)
	}
	_ = command.Process.Kill()
	_ = command.Wait()
}
