// Package gate judges tool calls against the policy and a ledger of facts, and keeps
// the calls that it stops, with the grants that reviewers give them.
package gate

import "docket/core/workspace"

// A Service judges tool calls, and keeps the ledgers that they are judged on, for one actor.
type Service struct {
	ws *workspace.Workspace
	// private is set if the actor's task is for this process alone.
	private bool
}

// New returns the Service of a workspace.
func New(ws *workspace.Workspace) *Service { return &Service{ws: ws} }
