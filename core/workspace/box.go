package workspace

import (
	"os"
	"path/filepath"

	"docket/core/stop"
	"docket/store"
)

// A Box is the `docket run` that a command is carried out for. It fixes the workspace, the
// copy and the agent, so nothing that the run's program writes or says can change them.
type Box struct {
	Workspace, Agent, Copy string
	// Dir is the copy's folder.
	Dir string
	// Confined is set if the system keeps the program out of the workspace.
	Confined bool
	// Here is the current folder, from the copy's root.
	Here string `json:"-"`
	// OpenFile has a process in the box open a file. No path that comes from there is opened in any other way.
	OpenFile func(path string, flag int) (*os.File, error) `json:"-"`
}

// CreateOutput creates or empties a file that the caller has named by its absolute path.
func (ws *Workspace) CreateOutput(path string) (*os.File, error) {
	if ws.Box != nil {
		return ws.Box.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	}
	return os.Create(path)
}

func openForBox(options Options) (*Workspace, error) {
	b := options.Box
	if b.Here != "" && !filepath.IsLocal(b.Here) {
		return nil, stop.Errorf(stop.CodeBadPath, "%s is outside the copy", b.Here)
	}
	ws, err := newWorkspace(b.Workspace, filepath.Join(b.Workspace, b.Here), options)
	if err == nil {
		ws.Copy = &CopyMarker{ID: b.Copy, Workspace: b.Workspace, Root: b.Dir}
	}
	return ws, err
}

// CopyVariable is the environment variable in which a run's program has the copy's path.
const CopyVariable = "DOCKET_COPY"

// RunAround returns the marker of the run that this process is in, with a folder's path from the copy's root.
// It is nil outside a run, and for a folder of another workspace. own is the value of CopyVariable.
func RunAround(dir, own string) (marker *CopyMarker, here string) {
	dir, err := RealDir(dir)
	if err != nil {
		return nil, ""
	}
	running := func(root string) *CopyMarker {
		if m, _ := readMarker(root); m != nil && m.Socket != "" && (root == own || m.outOfReach()) {
			return m
		}
		return nil
	}
	if own != "" {
		marker = running(own)
	}
	for root := dir; ; root = filepath.Dir(root) {
		here, _ := filepath.Rel(root, dir)
		switch m := running(root); {
		case m != nil:
			return m, here
		case marker != nil && root == marker.Workspace:
			return marker, here
		case store.At(root).Exists():
			return nil, ""
		case root == filepath.Dir(root):
			return marker, "."
		}
	}
}

// outOfReach reports whether this process is kept from the store of a marker's workspace.
func (m *CopyMarker) outOfReach() bool {
	file, err := os.Open(store.At(m.Workspace).Path())
	if err == nil {
		_ = file.Close()
	}
	return err != nil || !store.At(m.Workspace).Exists()
}

// ErrInBox is a command that needs the workspace, and that a run does not carry out for its program.
var ErrInBox = stop.Errorf(stop.CodeNoWorkspace, "this command does not work inside `docket run`, which has a copy of its own. Change the files there; `docket guide` has the commands for agents")
