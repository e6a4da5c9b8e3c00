// Package edit stages edits, lets a reviewer rework them, and writes them once they are approved.
package edit

import (
	"docket/core/read"
	"docket/core/workspace"
)

// A Service stages, reworks and writes edits, for one actor.
type Service struct {
	ws    *workspace.Workspace
	files *read.Service
}

// New returns the Service of a workspace.
func New(ws *workspace.Workspace, files *read.Service) *Service {
	return &Service{ws: ws, files: files}
}
