package core

import (
	"slices"

	"docket/core/stored"
)

// noteFreshness records how each citation stands as its revision is made, which
// could not be worked out later.
func (s *EditService) noteFreshness(r *stored.Revision) error {
	if len(r.Citations) == 0 {
		return nil
	}
	snap, err := Take(s.ws, nil)
	if err != nil {
		return err
	}
	evidence, err := snap.evidence(stored.Edit{Revision: *r})
	r.Citations = slices.Clone(r.Citations)
	for i, ev := range evidence {
		r.Citations[i].AtStaging = ev.Freshness
	}
	return err
}
