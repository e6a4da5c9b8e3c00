package core

import (
	"docket/core/read"
	"docket/core/workspace"
)

// A AuditService gives the log, scores tasks and writes exports, for one actor.
type AuditService struct {
	ws    *workspace.Workspace
	files *read.Service
}

// newAuditService returns the AuditService of a workspace.
func newAuditService(ws *workspace.Workspace, files *read.Service) *AuditService {
	return &AuditService{ws: ws, files: files}
}

// A UpkeepService checks the store, and frees space in it, for one actor.
type UpkeepService struct {
	ws *workspace.Workspace
}

// newUpkeepService returns the UpkeepService of a workspace.
func newUpkeepService(ws *workspace.Workspace) *UpkeepService { return &UpkeepService{ws: ws} }
