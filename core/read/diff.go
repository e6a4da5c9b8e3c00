package read

import (
	"fmt"

	"docket/core/item"
	"docket/core/stored"
	"docket/parsers"
)

// Compare returns the diff of one of an edit's files, whole, for the review screen.
func (s *Service) Compare(change stored.FileChange) (item.FileDiff, error) {
	diff, err := s.ws.Compare(change.Base(), change.Result())
	if err != nil {
		return item.FileDiff{}, fmt.Errorf("compare %s: %w", change.Path, err)
	}
	return item.NewFileDiff(change, diff), nil
}

// CompareAll returns the diffs of some changes, with as much of their slow work done as a short time allows.
func (s *Service) CompareAll(changes []stored.FileChange) ([]item.FileDiff, error) {
	files := make([]item.FileDiff, len(changes))
	for i, change := range changes {
		var err error
		if files[i], err = s.Compare(change); err != nil {
			return nil, err
		}
	}
	return item.Refine(files), nil
}

// Source returns the parsed view of a version that evidence names.
func (s *Service) Source(path string, hash stored.Hash) (*parsers.File, error) {
	return s.ws.Parse(stored.Version{Path: path, Hash: hash})
}
