package workspace

import (
	"encoding/json"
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
	// Root is the copy's folder.
	Root string `json:"-"`
}

// ReadMarker returns the marker in a folder, or nil.
func ReadMarker(dir string) (*CopyMarker, error) {
	data, err := os.ReadFile(filepath.Join(dir, CopyMarkerFile))
	if err != nil {
		return nil, nil //nolint:nilerr // It is not a copy.
	}
	m := &CopyMarker{Root: dir}
	if json.Unmarshal(data, m) == nil && m.Workspace != "" {
		if !filepath.IsAbs(m.Workspace) {
			m.Workspace = filepath.Join(dir, m.Workspace)
		}
		if store.At(m.Workspace).Exists() {
			return m, nil
		}
	}
	return nil, stop.Errorf(stop.CodeNoWorkspace, "%s is a working copy, but its workspace is no longer at %q. If that has moved, correct the path in %s", dir, m.Workspace, CopyMarkerFile)
}

// checkNotInCopy refuses to let a working copy become a workspace: what was then staged
// in it would wait in a queue that no reviewer looks at.
func checkNotInCopy(options Options) error {
	if ws, err := Open(options); err == nil && ws.Copy != nil {
		return stop.Errorf(stop.CodeInvalid, "this is a working copy of the workspace %s, so it needs no init. Change its files, then run `docket stage -m SUMMARY`", ws.Root())
	}
	return nil
}
