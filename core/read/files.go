package read

import (
	"path"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/folder"
	"docket/core/place"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"

	"github.com/bmatcuk/doublestar/v4"
)

// Skipped is a file or folder that a scan could not read.
type Skipped = tree.Skipped

// Overview is the workspace at a glance.
type Overview struct {
	Root  string      `json:"root"`
	State stored.Hash `json:"state"`
	Files int         `json:"files"`
	// Waiting counts the items that wait for a reviewer.
	Waiting int       `json:"waiting"`
	Skipped []Skipped `json:"skipped"`
}

// Status scans the workspace.
func (s *Service) Status() (Overview, error) {
	if _, err := s.ws.Config(); err != nil {
		return Overview{}, err
	}
	state, err := s.ws.Scan()
	if err != nil {
		return Overview{}, err
	}
	overview := Overview{Root: s.ws.Root(), State: state.ID(), Files: state.Len(), Skipped: reply.OrEmpty(state.Skipped)}
	err = s.ws.View(func(tx *store.Tx) error {
		for _, item := range stored.LoadOpenItems(tx) {
			if item.Status.Waiting() && item.CombinedInto == "" {
				overview.Waiting++
			}
		}
		return nil
	})
	return overview, err
}

// A Listing is the files of one state.
type Listing struct {
	State stored.Hash `json:"state"`
	Files []tree.File `json:"files"`
	// Next is set by Page.
	Next string `json:"next,omitempty"`
	// Withheld counts the files that the read policy leaves out.
	Withheld int       `json:"withheld,omitempty"`
	Skipped  []Skipped `json:"skipped"`
}

// Page returns as many files as fit in one answer, from the path that is the cursor.
func (l Listing) Page(limit reply.Limit, cursor string) Listing {
	const envelope = 120
	from, _ := slices.BinarySearchFunc(l.Files, cursor, func(f tree.File, path string) int { return strings.Compare(f.Path, path) })
	l.Files = l.Files[from:]
	space := reply.NewBudget(limit, true)
	if end := slices.IndexFunc(l.Files, func(f tree.File) bool { return !space.Take(envelope + len(f.Path) + len(f.MIME)) }); end >= 0 {
		l.Files, l.Next = l.Files[:end], l.Files[end].Path
	}
	return l
}

// List lists the files that match a glob, or all of them for "". The state is
// "" for the workspace now, or the id of one that a read, a revision or a
// submission names.
func (s *Service) List(glob, stateID string) (Listing, error) {
	listing, err := s.listing(glob, stateID)
	if err != nil {
		return listing, err
	}
	given := make([]stored.Version, len(listing.Files))
	for i, file := range listing.Files {
		given[i] = stored.Version{Path: file.Path, Hash: file.Hash}
	}
	return listing, s.ws.NoteGivenOut(given)
}

// Browse lists every file for a person to look at, and writes nothing down.
func (s *Service) Browse() (Listing, error) { return s.listing("", "") }

func (s *Service) listing(glob, stateID string) (Listing, error) {
	matches, err := matcher(s.ws, glob)
	if err != nil {
		return Listing{}, err
	}
	state, err := s.stateAt(stateID)
	if err != nil {
		return Listing{}, err
	}
	filter, err := access.For(s.ws)
	if err != nil {
		return Listing{}, err
	}
	listing := Listing{State: state.ID(), Files: []tree.File{}, Skipped: reply.OrEmpty(state.Skipped)}
	for file := range state.Files() {
		switch {
		case !matches(file.Path):
		// An older state may have what has since been ignored.
		case filter.DeniesScanned(file) || stateID != "" && filter.Denies(file.Path):
			listing.Withheld++
		default:
			listing.Files = append(listing.Files, file)
		}
	}
	slices.SortFunc(listing.Files, func(a, b tree.File) int { return strings.Compare(a.Path, b.Path) })
	return listing, nil
}

func (s *Service) stateAt(id string) (state *tree.State, err error) {
	if id == "" {
		return s.ws.Scan()
	}
	prefix, err := place.ParseHash(id)
	if err != nil {
		return nil, stop.Errorf(stop.CodeUsage, "%w", err)
	}
	err = s.ws.View(func(tx *store.Tx) error {
		state, err = tree.Load(tx, prefix)
		return err
	})
	if err == nil && state == nil {
		err = stop.Errorf(stop.CodeUnknownHash, "no stored state has the id %s. Reads, revisions and submissions store theirs", id)
	}
	return state, err
}

// matcher reads a glob that starts at the current folder. One with no slash
// matches a name at any depth, and a folder matches all that is in it.
func matcher(ws *workspace.Workspace, glob string) (func(path string) bool, error) {
	if glob == "" {
		return func(string) bool { return true }, nil
	}
	filter, err := access.For(ws)
	if err != nil {
		return nil, err
	}
	here, err := filter.ResolvePath(".", false)
	if err != nil {
		return nil, err
	}
	here, glob = folder.Composed(here), folder.Composed(glob)
	literal := path.Join(here, glob)
	if !strings.Contains(glob, "/") && glob != "." && glob != ".." {
		glob = "**/" + glob
	}
	pattern := path.Join(strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`).Replace(here), glob)
	if !doublestar.ValidatePattern(pattern) && !filter.Exists(literal, true) {
		return nil, stop.Errorf(stop.CodeUsage, "%q is not a glob: check its brackets and braces", strings.TrimPrefix(glob, "**/"))
	}
	return func(name string) bool {
		name = folder.Composed(name)
		matched, _ := doublestar.Match(pattern, name)
		return matched || literal == "." || name == literal || strings.HasPrefix(name, literal+"/")
	}, nil
}
