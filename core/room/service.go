// Package room has rooms and their messages, and holds as a draft a message whose room has moved on.
package room

import "docket/core/workspace"

// A Service reads rooms, and sends or holds messages, for one actor.
type Service struct {
	ws *workspace.Workspace
}

// New returns the Service of a workspace.
func New(ws *workspace.Workspace) *Service { return &Service{ws: ws} }
