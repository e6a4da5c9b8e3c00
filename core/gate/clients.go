package gate

import (
	"cmp"

	"docket/store"
)

// SessionTask names the task of one of a client's sessions.
func SessionTask(agent, session string) string {
	return agent + "-" + store.Sum([]byte(session)).Short()
}

// A ClientCall is a tool call as an agent's client reports it to a hook.
type ClientCall struct {
	// Name is the tool's whole name, and ShortName is that without its server's.
	Name, ShortName string
	Args            []byte
	// ID is empty if the client gives none.
	ID string
	// MCP is set for a server's tool, as against one of the client's own. Dockets is set
	// if no server is named, and the call fits one of Docket's tools.
	MCP, Dockets bool
	// Ended is set in the report that follows the call.
	Ended bool
}

// AttemptOf returns the Attempt that a client's call is judged and observed as. gated
// is false for one that passes by: the gate is not in use, or the policy does not know
// the tool and it is the client's own or Docket's. Any other unknown tool is judged.
func (s *Service) AttemptOf(c ClientCall) (a Attempt, gated bool, err error) {
	tool, inUse, err := s.PolicyName(c.Name, c.ShortName)
	switch {
	case err == nil && (!inUse || tool == "" && !c.MCP), tool == "" && c.Dockets:
		return a, false, nil
	// A server's return is kept even while the policy does not load.
	case err != nil && (!c.Ended || !c.MCP):
		return a, false, err
	case err == nil && tool == "":
		tool = c.Name // The reviewer of an unknown tool is told its server.
	}
	a = Attempt{Tool: cmp.Or(tool, c.ShortName), Args: c.Args, ID: c.ID, Anonymous: c.ID == "", Detached: true}
	if a.Anonymous {
		a.ID = anonymousID(a.Tool, c.Args)
	}
	return a, true, nil
}
