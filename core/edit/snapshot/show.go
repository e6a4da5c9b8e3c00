package snapshot

import (
	"cmp"

	"docket/core/item"
	"docket/core/stored"
)

// Show returns an edit as it stands.
func (s *Snapshot) Show(e stored.Edit) (*item.Item, error) {
	st, err := s.Status(e)
	if err != nil {
		return nil, err
	}
	it := item.FromEdit(e, st)
	if e.Status.Open() && e.Rev == it.Rev {
		it.Overlaps = s.overlaps(e)
	} else if e.Submission != nil && e.Rev == it.Rev {
		if it.Reverted, err = s.Reversions(e); len(it.Reverted) > 0 {
			it.Flags = append(it.Flags, item.FlagReverted)
		}
	}
	if err = cmp.Or(err, followComments(s.Workspace, it)); err != nil {
		return nil, err
	}
	if it.Withheld, err = s.agents.KeptFromAgents(it); err != nil {
		return nil, err
	}
	return it, nil
}
