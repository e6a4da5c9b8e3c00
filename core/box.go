package core

import (
	"path/filepath"

	"docket/core/config"
	"docket/core/workspace"
)

// A Box is the `docket run` that a command is carried out for.
type Box = workspace.Box

// CopyVariable is the environment variable in which a run's program has the copy's path.
const CopyVariable = workspace.CopyVariable

// ErrInBox is a command that a run does not carry out for its program.
var ErrInBox = workspace.ErrInBox

// A Run is how to reach the `docket run` that this process is in.
type Run struct {
	Socket, Token string
	// Root is the copy's folder, and Here the current one, from there.
	Root, Here string
}

// RunAround finds the run whose workspace a folder stands for. own is the value of CopyVariable.
func RunAround(dir, own string) (Run, bool) {
	marker, here := workspace.RunAround(dir, own)
	if marker == nil {
		return Run{}, false
	}
	return Run{Socket: marker.Socket, Token: marker.Token, Root: marker.Root, Here: here}, true
}

// PolicyPath is where the copy's policy file is, or would be.
func (r Run) PolicyPath() (string, error) {
	settings, err := config.Load(r.Root)
	if path := filepath.FromSlash(settings.Gate.Policy); filepath.IsAbs(path) {
		return path, err
	}
	return filepath.Join(r.Root, settings.Gate.Policy), err
}
