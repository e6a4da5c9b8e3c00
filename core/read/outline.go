package read

import (
	"docket/core/place"
	"docket/core/read/outline"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
)

// An Outline is what a file is made of, or as much of that as fits.
type Outline struct {
	Path     string         `json:"path"`
	Hash     stored.Hash    `json:"hash"`
	About    string         `json:"about"`
	Parts    []outline.Part `json:"parts"`
	Withheld []string       `json:"withheld,omitempty"`
	// Next is the cursor for the rest, or "".
	Next string `json:"next"`
}

// Outline lists a file's parts, and logs the reading.
func (s *Service) Outline(typed string, limit reply.Limit, cursor string) (*Outline, error) {
	filter, p, from, err := s.resume(typed, cursor)
	if err != nil {
		return nil, err
	} else if p.Locator != "" {
		return nil, stop.Errorf(stop.CodeUsage, "an outline is of a whole file: leave out #%s", p.Locator)
	}
	v, file, _, err := filter.SelectPlace(p)
	if err != nil {
		return nil, err
	}
	answer := &Outline{Path: v.Path, Hash: v.Hash, Parts: []outline.Part{}}
	if answer.Withheld, err = filter.Withheld(v); err != nil {
		return nil, err
	}
	policy, err := filter.PolicyFor(v)
	if err != nil {
		return nil, err
	}
	about, parts := outline.Of(file, policy)
	space := s.ws.Budget(limit)
	for i := from.record; i < len(parts) && answer.Next == ""; i++ {
		const envelope = 60
		part := parts[i]
		if part.Cite = place.Cite(v.Path, v.Hash, part.Within); space.Take(envelope + len(part.Name) + len(part.Locator) + len(part.Cite) + len(part.About)) {
			answer.Parts = append(answer.Parts, part)
		} else {
			answer.Next = readCursor{hash: v.Hash.Short(), record: i}.String()
		}
	}
	answer.About = about
	_, err = s.noteRead(v, "", file.Parser)
	return answer, err
}
