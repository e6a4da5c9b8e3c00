package core

import (
	"docket/core/edit"
	"docket/core/read"
	"docket/core/workspace"
)

// A CopyService makes working copies, and stages what changed in them, for one actor.
type CopyService struct {
	ws    *workspace.Workspace
	edits *edit.Service
}

// newCopyService returns the CopyService of a workspace.
func newCopyService(ws *workspace.Workspace, edits *edit.Service) *CopyService {
	return &CopyService{ws: ws, edits: edits}
}

// A RoomService reads rooms, and sends or holds messages, for one actor.
type RoomService struct {
	ws *workspace.Workspace
}

// newRoomService returns the RoomService of a workspace.
func newRoomService(ws *workspace.Workspace) *RoomService { return &RoomService{ws: ws} }

// A GateService judges tool calls, and keeps the ledgers that they are judged on, for one actor.
type GateService struct {
	ws *workspace.Workspace
}

// newGateService returns the GateService of a workspace.
func newGateService(ws *workspace.Workspace) *GateService { return &GateService{ws: ws} }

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
