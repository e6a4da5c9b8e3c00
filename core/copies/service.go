// Package copies makes private working copies of the workspace, and stages what changed in them.
package copies

import (
	"docket/core/edit"
	"docket/core/workspace"
)

// A Service makes working copies, and stages what changed in them, for one actor.
type Service struct {
	ws    *workspace.Workspace
	edits *edit.Service
}

// New returns the Service of a workspace.
func New(ws *workspace.Workspace, edits *edit.Service) *Service {
	return &Service{ws: ws, edits: edits}
}
