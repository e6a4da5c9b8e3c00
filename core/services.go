package core

// A ReadService lists, reads, searches and compares a workspace's files, for one actor.
type ReadService struct {
	ws *Workspace
}

// newReadService returns the ReadService of a workspace.
func newReadService(ws *Workspace) *ReadService { return &ReadService{ws: ws} }

// A EditService stages, reworks and writes edits, for one actor.
type EditService struct {
	ws    *Workspace
	files *ReadService
}

// newEditService returns the EditService of a workspace.
func newEditService(ws *Workspace, files *ReadService) *EditService {
	return &EditService{ws: ws, files: files}
}

// A CopyService makes working copies, and stages what changed in them, for one actor.
type CopyService struct {
	ws    *Workspace
	edits *EditService
}

// newCopyService returns the CopyService of a workspace.
func newCopyService(ws *Workspace, edits *EditService) *CopyService {
	return &CopyService{ws: ws, edits: edits}
}

// A RoomService reads rooms, and sends or holds messages, for one actor.
type RoomService struct {
	ws *Workspace
}

// newRoomService returns the RoomService of a workspace.
func newRoomService(ws *Workspace) *RoomService { return &RoomService{ws: ws} }

// A GateService judges tool calls, and keeps the ledgers that they are judged on, for one actor.
type GateService struct {
	ws *Workspace
}

// newGateService returns the GateService of a workspace.
func newGateService(ws *Workspace) *GateService { return &GateService{ws: ws} }

// A GuardService judges a client's own reads and writes of files, for one actor.
type GuardService struct {
	ws *Workspace
}

// newGuardService returns the GuardService of a workspace.
func newGuardService(ws *Workspace) *GuardService { return &GuardService{ws: ws} }

// A AuditService gives the log, scores tasks and writes exports, for one actor.
type AuditService struct {
	ws    *Workspace
	files *ReadService
}

// newAuditService returns the AuditService of a workspace.
func newAuditService(ws *Workspace, files *ReadService) *AuditService {
	return &AuditService{ws: ws, files: files}
}

// A UpkeepService checks the store, and frees space in it, for one actor.
type UpkeepService struct {
	ws *Workspace
}

// newUpkeepService returns the UpkeepService of a workspace.
func newUpkeepService(ws *Workspace) *UpkeepService { return &UpkeepService{ws: ws} }
