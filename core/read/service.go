// Package read lists, reads, searches and compares files, as one actor may see them.
package read

import "docket/core/workspace"

// A Service lists, reads, searches and compares a workspace's files, for one actor.
type Service struct {
	ws *workspace.Workspace
}

// New returns the Service of a workspace.
func New(ws *workspace.Workspace) *Service { return &Service{ws: ws} }
