package core

import "docket/core/workspace"

// A Box is the `docket run` that a command is carried out for.
type Box = workspace.Box

// CopyVariable is the environment variable in which a run's program has the copy's path.
const CopyVariable = workspace.CopyVariable

// ErrInBox is a command that a run does not carry out for its program.
var ErrInBox = workspace.ErrInBox

// A Run is how to reach the `docket run` that this process is in.
type Run struct {
	Socket, Token string
	// Here is the current folder, from the copy's root.
	Here string
}

// RunAround finds the run whose workspace a folder stands for. own is the value of CopyVariable.
func RunAround(dir, own string) (Run, bool) {
	marker, here := workspace.RunAround(dir, own)
	if marker == nil {
		return Run{}, false
	}
	return Run{Socket: marker.Socket, Token: marker.Token, Here: here}, true
}
