// Package upkeep checks the store, repairs what needs no guess, and frees space in it.
package upkeep

import "docket/core/workspace"

// A Service checks the store, and frees space in it, for one actor.
type Service struct {
	ws *workspace.Workspace
}

// New returns the Service of a workspace.
func New(ws *workspace.Workspace) *Service { return &Service{ws: ws} }
