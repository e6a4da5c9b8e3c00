package workspace

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"docket/core/stop"
	"docket/store"
)

// CopyMarkerFile is the file at a copy's root that leads back to its workspace.
const CopyMarkerFile = ".docket-copy"

// A CopyMarker is the content of a CopyMarkerFile.
type CopyMarker struct {
	ID string `json:"id"`
	// Workspace starts at the copy, for one kept in the store.
	Workspace string `json:"workspace"`
	// Socket is where a run listens for the docket commands of its program, and Token shows that one is.
	Socket string `json:"socket,omitempty"`
	Token  string `json:"token,omitempty"`
	// Root is the copy's folder.
	Root string `json:"-"`
}

// Write puts a marker in its copy, in place of whatever has that name.
func (m CopyMarker) Write() error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(m.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.RemoveAll(CopyMarkerFile); err != nil {
		return err
	}
	return root.WriteFile(CopyMarkerFile, append(data, '\n'), 0o666)
}

// readMarker returns the marker in a folder, or nil, and whether it names a workspace.
func readMarker(dir string) (*CopyMarker, bool) {
	data, err := os.ReadFile(filepath.Join(dir, CopyMarkerFile))
	if err != nil {
		return nil, false
	}
	m := &CopyMarker{Root: dir}
	if json.Unmarshal(data, m) != nil || m.Workspace == "" {
		return m, false
	}
	if !filepath.IsAbs(m.Workspace) {
		m.Workspace = filepath.Join(dir, m.Workspace)
	}
	return m, true
}

// ReadMarker returns the marker in a folder, or nil.
func ReadMarker(dir string) (*CopyMarker, error) {
	m, sound := readMarker(dir)
	switch {
	case m == nil:
		return nil, nil
	case sound && m.Socket != "" && m.outOfReach():
		return nil, ErrInBox
	case sound && store.At(m.Workspace).Exists():
		return m, nil
	}
	return nil, stop.Errorf(stop.CodeNoWorkspace, "%s is a working copy, but its workspace is no longer at %q. If that has moved, correct the path in %s", dir, m.Workspace, CopyMarkerFile)
}

// checkNotInCopy refuses to let a working copy become a workspace: what was then staged
// in it would wait in a queue that no reviewer looks at.
func checkNotInCopy(options Options) error {
	if ws, err := Open(options); errors.Is(err, ErrInBox) {
		return err
	} else if err == nil && ws.Copy != nil {
		return stop.Errorf(stop.CodeInvalid, "this is a working copy of the workspace %s, so it needs no init. Change its files, then run `docket stage -m SUMMARY`", ws.Root())
	}
	return nil
}
