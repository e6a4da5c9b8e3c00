// Package relay carries a docket command out of a run's box, to where the store is.
//
// The run is the host. For each docket process in the box, the caller, it starts a worker: a
// docket process outside, which takes over the connection and the caller's streams. The worker
// trusts nothing that it is sent, and has the caller open every file and start every program.
package relay

import (
	"os"
	"syscall"

	"docket/core/box/wire"
)

// A Request is a command as it was typed in the box.
type Request struct {
	Args, Environ wire.Words
	// Dir is the caller's current folder. Here is the command's, from the copy's root.
	Dir, Here wire.Text
}

type verb string

const (
	// From the caller.
	verbRun    verb = "run"    // with its three streams
	verbDone   verb = "done"   // answers an open with its file, or a start with two pipes
	verbEnded  verb = "ended"  // the program that it started has
	verbSignal verb = "signal" // from the worker too, for that program

	// From the worker.
	verbOpen  verb = "open"
	verbStart verb = "start"
	verbExit  verb = "exit"
)

type message struct {
	Verb    verb
	Request Request
	// Words are a path to open, or a command to start.
	Words wire.Words
	// Number is the flags of an open, a signal, or an exit code.
	Number int
	// Errno is why an open failed. Text is why a start did, or how a program ended.
	Errno syscall.Errno
	Text  string
}

// ending are the signals that a caller passes on to its worker.
var ending = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
