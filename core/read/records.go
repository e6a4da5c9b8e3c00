package read

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"docket/core/access"
	"docket/core/place"
	"docket/core/reply"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/store"
)

// Source says which version a read gave, and on what occasion.
type Source struct {
	Path        string      `json:"path"`
	Hash        stored.Hash `json:"hash"`
	Size        int64       `json:"size"`
	MIME        string      `json:"mime"`
	State       stored.Hash `json:"state"`
	Parser      string      `json:"parser"`
	ExtractedAt time.Time   `json:"extracted_at"`
	ReadBy      string      `json:"read_by"`
	Task        string      `json:"task"`
	Turn        int         `json:"turn,omitempty"`
	// Cite covers all that was asked for.
	Cite string `json:"cite"`
	// Current is false when the file no longer has, or does not yet have, this hash.
	Current bool `json:"current"`
}

// A Page is the records at a place, or as many as fit.
type Page struct {
	Source
	Records  []Record `json:"records"`
	Withheld []string `json:"withheld"`
	// Warning says why a file has no records, or that some of its bytes are not valid text.
	Warning string `json:"warning,omitempty"`
	// Next is the cursor for the rest, or "".
	Next string `json:"next"`
}

// A Record is a piece of a file with its citation.
type Record struct {
	Cite string `json:"cite"`
	doc.Record
	// Continues is set when the rest of Text is in the first record of the next page.
	Continues bool `json:"continues,omitempty"`
}

// A readCursor pins the pages of one read to one version.
type readCursor struct {
	hash           string
	record, offset int
}

func (c readCursor) String() string { return fmt.Sprintf("%s.%d.%d", c.hash, c.record, c.offset) }

func parseReadCursor(s string) (c readCursor, err error) {
	bad := stop.Errorf(stop.CodeUsage, "%q is not a cursor: pass the `next` of the page before", s)
	parts := strings.Split(s, ".")
	if len(parts) != 3 {
		return c, bad
	}
	hash, hashErr := place.ParseHash(parts[0])
	record, recordErr := strconv.ParseUint(parts[1], 10, 31)
	offset, offsetErr := strconv.ParseUint(parts[2], 10, 31)
	if hashErr != nil || recordErr != nil || offsetErr != nil {
		return c, bad
	}
	return readCursor{hash, int(record), int(offset)}, nil
}

// resume reads a typed place, and pins it to the version of a cursor, if there is one.
func (s *Service) resume(typed, cursor string) (filter access.Filter, p place.Place, from readCursor, err error) {
	if filter, err = access.For(s.ws); err == nil {
		p, err = filter.ParsePlace(typed)
	}
	if err != nil || cursor == "" {
		return filter, p, from, err
	}
	if from, err = parseReadCursor(cursor); err == nil && !strings.HasPrefix(p.Hash, from.hash) && !strings.HasPrefix(from.hash, p.Hash) {
		err = stop.Errorf(stop.CodeUsage, "the cursor belongs to version %s of the file, not %s", from.hash, p.Hash)
	}
	p.Hash = from.hash
	return filter, p, from, err
}

// Read returns the records at a place, and logs the reading. The cursor is "" or
// the Next of the page before.
func (s *Service) Read(typed string, limit reply.Limit, cursor string) (*Page, error) {
	filter, p, from, err := s.resume(typed, cursor)
	if err != nil {
		return nil, err
	}
	v, file, selection, err := filter.SelectPlace(p)
	if err != nil {
		return nil, err
	}
	page := &Page{}
	page.Withheld, err = filter.Withheld(v)
	if err == nil && len(page.Withheld) > 0 {
		if file, err = filter.View(v, file); err == nil {
			selection, err = file.Select(selection.Locator)
		}
	}
	if err != nil {
		return nil, err
	}
	if page.Warning = file.Notice(); file.Problem != nil {
		page.Warning = "It has no records: " + file.Problem.Error() + ". It can still be cited whole, and a native read gives its bytes."
	}
	page.Records, page.Next = paginate(v, selection, from, s.ws.Budget(limit))
	page.Source, err = s.noteRead(v, selection.Locator, file.Parser)
	return page, err
}

func paginate(v stored.Version, selection doc.Selection, from readCursor, space *reply.Budget) (records []Record, next string) {
	const envelope = 40
	records = []Record{}
	index := -1
	for r := range selection.Records {
		if index++; index < from.record {
			continue
		}
		at := readCursor{hash: v.Hash.Short(), record: index}
		if index == from.record {
			at.offset = min(from.offset, len(r.Text))
			r.Text = r.Text[at.offset:]
		}
		record := Record{Cite: place.Cite(v.Path, v.Hash, r.Locator), Record: r}
		if len(records) == 0 && len(r.Text) > space.Bytes {
			record.Text, record.Continues = parsers.Prefix(r.Text, space.Bytes), true
			at.offset += len(record.Text)
			return []Record{record}, at.String()
		}
		if !space.Take(envelope + len(record.Cite) + len(r.Locator) + len(r.Text) + len(r.Formula) + len(r.Raw)) {
			return records, at.String()
		}
		records = append(records, record)
	}
	return records, ""
}

func (s *Service) noteRead(v stored.Version, locator, parser string) (Source, error) {
	source := Source{
		Path: v.Path, Hash: v.Hash, Parser: parser, Cite: place.Cite(v.Path, v.Hash, locator),
		ExtractedAt: s.ws.Now(), ReadBy: s.ws.Actor.Name, Task: s.ws.Actor.Task, Turn: s.ws.Actor.Turn,
	}
	state, err := s.ws.Scan()
	if err != nil {
		return source, err
	}
	source.State = state.ID()
	if source.Size, source.MIME, err = s.ws.Describe(v); err != nil {
		return source, err
	}
	now, _ := s.ws.Folder.QuickHash(v.Path) // What cannot be read is not this version.
	source.Current = now == v.Hash
	return source, s.ws.Update(func(tx *store.Tx) error {
		state.Save(tx)
		s.ws.NoteVersion(tx, v.Path, v.Hash)
		stored.Readings.Put(tx, stored.ReadingKey(s.ws.Actor.Name, v), stored.Reading{By: s.ws.Actor.Name, At: source.ExtractedAt, Task: s.ws.Actor.Task, Turn: s.ws.Actor.Turn})
		s.ws.Record(tx, stored.Event{Kind: "read", Cites: []string{place.WholeCite(v.Path, v.Hash, locator)}, Parser: parser, State: state.ID()})
		return nil
	})
}
