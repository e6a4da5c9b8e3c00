// Package process runs a command to its end or its time-out, and keeps the two
// ends of what it printed.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Run runs a command in a folder, with more variables in its environment and no
// input. It returns what that printed, and why it failed if it did. Whatever the
// command started ends with it.
func Run(words []string, dir string, env []string, timeout time.Duration) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	output := &ends{}
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.Stdout, command.Stderr = dir, output, output
	command.Env = append(command.Environ(), env...)
	command.WaitDelay = time.Second
	isolate(command)
	command.Cancel = func() error { return killAll(command.Process) }
	err := command.Run()
	if command.Process != nil {
		_ = killAll(command.Process)
	}
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		err = nil
	case ctx.Err() != nil:
		err = fmt.Errorf("it did not end within %s", timeout)
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, os.ErrNotExist):
		err = fmt.Errorf("the program %s was not found", words[0])
	}
	return output.String(), err
}

const headBytes, tailBytes = 1000, 3000

// ends keeps the start and the end of what is written to it.
type ends struct {
	head, tail []byte
	dropped    int
}

func (e *ends) Write(data []byte) (int, error) {
	n := min(len(data), headBytes-len(e.head))
	e.head, e.tail = append(e.head, data[:n]...), append(e.tail, data[n:]...)
	if extra := len(e.tail) - tailBytes; extra > 0 {
		e.tail, e.dropped = append(e.tail[:0], e.tail[extra:]...), e.dropped+extra
	}
	return len(data), nil
}

func (e *ends) String() string {
	gap := ""
	if e.dropped > 0 {
		gap = fmt.Sprintf("\n… %d bytes left out …\n", e.dropped)
	}
	return strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(string(e.head)+gap+string(e.tail), "\r\n", "\n"), "\ufffd"))
}
