// Package audit gives the log, scores how each task went, and writes and checks exports.
package audit

import (
	"docket/core/read"
	"docket/core/workspace"
)

// A Service gives the log, scores tasks and writes exports, for one actor.
type Service struct {
	ws    *workspace.Workspace
	files *read.Service
}

// New returns the Service of a workspace.
func New(ws *workspace.Workspace, files *read.Service) *Service {
	return &Service{ws: ws, files: files}
}
