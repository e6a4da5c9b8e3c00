// Package process runs a command to its end or its time-out, and keeps the two
// ends of what it printed.
package process

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"docket/core/box"
)

// A Command is a program to run with no input.
type Command struct {
	Words []string
	// Env gives its environment, from the path at which it sees its folder.
	Env     func(root string) []string
	Timeout time.Duration
	// Box says where it runs: in Box.Copy.
	Box box.Plan
}

// A Result is how a command ended.
type Result struct {
	// Output is what it printed, less the middle if that was long.
	Output string
	// Failure is why it failed, if it did.
	Failure error
	// Box is the kind that it ran in.
	Box box.Kind
}

// ErrTimeout is the Failure of a command that was stopped.
var ErrTimeout = errors.New("it did not end")

// Run runs a command. Whatever that started ends with it.
func Run(c Command) Result {
	output := &ends{}
	c.Box.Stdout, c.Box.Stderr, c.Box.Detached = output, output, true
	b, err := box.Open(c.Box)
	if err != nil {
		return Result{Failure: err}
	}
	defer b.Close()
	err = b.Start(c.Words, ".", c.Env(b.Root))
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist) {
		err = fmt.Errorf("the program %s was not found", c.Words[0])
	}
	if err != nil {
		return Result{Failure: err, Box: b.Kind}
	}
	timer := time.AfterFunc(c.Timeout, b.Kill)
	err = b.Wait()
	inTime := timer.Stop()
	b.Kill()
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		err = nil
	case !inTime:
		err = fmt.Errorf("%w within %s", ErrTimeout, c.Timeout)
	}
	return Result{Output: output.String(), Failure: err, Box: b.Kind}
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
