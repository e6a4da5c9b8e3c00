package core

import "slices"

// Holds reports whether the cited content is still as it was read.
func (f Freshness) Holds() bool { return f == Fresh || f == Intact }

// noteFreshness records how each citation stands as its revision is made, which
// could not be worked out later.
func (d *Desk) noteFreshness(r *revision) error {
	if len(r.Citations) == 0 {
		return nil
	}
	s, err := d.survey(nil)
	if err != nil {
		return err
	}
	evidence, err := s.evidence(edit{revision: *r})
	r.Citations = slices.Clone(r.Citations)
	for i, ev := range evidence {
		r.Citations[i].AtStaging = ev.Freshness
	}
	return err
}
