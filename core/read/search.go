package read

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"docket/core/access"
	"docket/core/place"
	"docket/core/read/search"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/withhold"
	"docket/store"
)

// A SearchQuery asks for the places where a text stands.
type SearchQuery struct {
	// Text is words, which must all be found, and phrases in double quotes. In is a glob, as for Files.
	Text, In string
	// Regexp makes Text a regular expression.
	Regexp bool
	// Limit counts hits. The zero value is a page of 20.
	Limit reply.Limit
	// Cursor is "" or the Next of the page before.
	Cursor string
}

// A SearchResult is one page of hits, best first.
type SearchResult struct {
	Hits []Hit `json:"hits"`
	// Total counts the hits of all pages, and Searched the files that were looked in.
	Total    int `json:"total"`
	Searched int `json:"searched"`
	// Partial is set when no place had all the words, and the hits have only some.
	Partial bool `json:"partial,omitempty"`
	// Skipped names, on the first page, files that could not be searched. SkippedCount counts them all.
	Skipped      []Skipped `json:"skipped"`
	SkippedCount int       `json:"skipped_count,omitempty"`
	// Withheld has the kinds of thing that the read policy kept out of the search. It does not depend on Text.
	Withheld []string `json:"withheld"`
	Next     string   `json:"next"`
}

// A Hit is a place that matches, in a file as it is now.
type Hit struct {
	Cite string `json:"cite"`
	Path string `json:"path"`
	// Passage comes from text that was filtered before it was searched.
	search.Passage `access:"exact"`
	// Marks are the parts of Text that match.
	Marks []search.Mark `json:"-"`
}

const (
	hitsInPage    = 20
	skippedInPage = 10
)

// Search looks through the records of the workspace's files, as the actor may see
// them. The version behind each hit is kept, so that it can be cited.
func (s *Service) Search(q SearchQuery) (*SearchResult, error) {
	parse := search.Words
	if q.Regexp {
		parse = search.Pattern
	}
	query, err := parse(q.Text)
	if err != nil {
		return nil, stop.Errorf(stop.CodeUsage, "%w", err)
	}
	// A file that is saved during a search starts it again. One that is saved twice is left out.
	saves := map[string]int{}
	for {
		result, err := s.searchOnce(q, query, saves)
		saved, again := errors.AsType[savedError](err)
		if !again {
			return result, err
		}
		for _, path := range saved {
			saves[path]++
		}
	}
}

// savedError names files that no longer have the hash that the scan found.
type savedError []string

func (e savedError) Error() string { return strings.Join(e, ", ") + " changed during the search" }

func (s *Service) searchOnce(q SearchQuery, query *search.Query, saves map[string]int) (*SearchResult, error) {
	filter, err := access.For(s.ws)
	if err != nil {
		return nil, err
	}
	result := &SearchResult{Hits: []Hit{}, Withheld: []string{}}
	files, err := searchable(filter, q.In, saves, result)
	if err != nil {
		return nil, err
	}
	result.Total, err = findAll(filter, query, files)
	if loose := query.Loosen(); err == nil && result.Total == 0 && loose != nil {
		query = loose
		if loose, err = weighTerms(filter, loose, files); err == nil {
			result.Total, err = findAll(filter, loose, files)
		}
		result.Partial = result.Total > 0
	}
	if err != nil {
		return nil, err
	}
	result.account(files, q)
	ranking := rankingOf(q, files)
	from, err := searchOffset(q.Cursor, ranking, result.Total)
	if err != nil {
		return nil, err
	}
	size := result.Total - from
	if q.Limit >= 0 {
		size = min(size, cmp.Or(int(q.Limit), hitsInPage))
	}
	page := bestMatches(files, from+size)[from:]
	if from+size < result.Total {
		result.Next = fmt.Sprintf("%s.%d", ranking, from+len(page))
	}
	if result.Hits, err = hitsOf(filter, query, page); err != nil {
		return nil, err
	}
	return result, s.noteSearch(q.Text, page)
}

// searchable returns the files to look in, and puts those that are left out in the result.
func searchable(filter access.Filter, glob string, saves map[string]int, result *SearchResult) ([]*searchedFile, error) {
	wanted, err := matcher(filter.Workspace, glob)
	if err != nil {
		return nil, err
	}
	state, err := filter.Workspace.Scan()
	if err != nil {
		return nil, err
	}
	settings, err := filter.Workspace.Config()
	if err != nil {
		return nil, err
	}
	result.Skipped = slices.DeleteFunc(append([]Skipped{}, state.Skipped...), func(f Skipped) bool {
		return filter.Denies(f.Path) || !wanted(f.Path) && !strings.HasSuffix(f.Path, "/")
	})
	var files []*searchedFile
	for file := range state.Files() {
		switch {
		case filter.DeniesScanned(file):
			result.Withheld = []string{withhold.Denied} // Whatever the glob, which could else spell out the name.
		case !wanted(file.Path):
		case saves[file.Path] > 1:
			result.Skipped = append(result.Skipped, Skipped{Path: file.Path, Why: "it kept changing during the search"})
		default:
			files = append(files, &searchedFile{File: file, parsing: filter.Workspace.ParsingOf(settings.Encodings, file.Path)})
		}
	}
	return files, nil
}

// account says what was searched, and what was not.
func (r *SearchResult) account(files []*searchedFile, q SearchQuery) {
	beyondASCII := strings.ContainsFunc(q.Text, func(c rune) bool { return c > unicode.MaxASCII })
	for _, f := range files {
		switch r.Withheld = append(r.Withheld, f.withheld...); {
		case f.why != "":
			r.Skipped = append(r.Skipped, Skipped{Path: f.Path, Why: f.why})
		case f.invalid != "" && len(f.matches) == 0 && (beyondASCII || r.Total == 0):
			r.Skipped = append(r.Skipped, Skipped{Path: f.Path, Why: "its letters outside ASCII cannot be searched. " + f.invalid + " " + f.parsing.Advice()})
		default:
			r.Searched++
		}
	}
	slices.Sort(r.Withheld)
	r.Withheld, r.SkippedCount = slices.Compact(r.Withheld), len(r.Skipped)
	if q.Cursor != "" {
		r.Skipped = []Skipped{}
	} else if q.Limit >= 0 {
		r.Skipped = r.Skipped[:min(len(r.Skipped), skippedInPage)]
	}
}

// rankingOf names a query with the versions that answer it, to tie a cursor to them.
func rankingOf(q SearchQuery, files []*searchedFile) string {
	all := fmt.Appendf(nil, "%q %t", q.Text, q.Regexp)
	for _, f := range files {
		if len(f.matches) > 0 {
			all = strconv.AppendInt(append(append(all, f.Path...), f.Hash...), int64(len(f.matches)), 10)
		}
	}
	return store.Sum(all).Short()
}

func searchOffset(cursor, ranking string, total int) (int, error) {
	if cursor == "" {
		return 0, nil
	}
	of, number, _ := strings.Cut(cursor, ".")
	offset, err := strconv.ParseUint(number, 10, 31)
	switch {
	case err != nil || of == ranking && int(offset) > total:
		return 0, stop.Errorf(stop.CodeUsage, "%q is not a cursor: pass the `next` of the page before", cursor)
	case of != ranking:
		return 0, stop.Errorf(stop.CodeInvalid, "the cursor belongs to another query, or a file with hits has changed since: search again with no cursor")
	}
	return int(offset), nil
}

// noteSearch makes the versions of some hits citable, and logs what an agent was shown.
// A reviewer's search is not logged, since agents can read the log.
func (s *Service) noteSearch(text string, page []rankedMatch) error {
	if len(page) == 0 {
		return nil
	}
	return s.ws.Update(func(tx *store.Tx) error {
		event, seen := stored.Event{Kind: "search", Text: text}, map[tree.File]bool{}
		for _, m := range page {
			if f := m.file.File; !seen[f] {
				seen[f], event.Cites = true, append(event.Cites, place.WholeCite(f.Path, f.Hash, ""))
				s.ws.NoteVersion(tx, f.Path, f.Hash)
			}
		}
		if !s.ws.Actor.Reviewer {
			s.ws.Record(tx, event)
		}
		return nil
	})
}
