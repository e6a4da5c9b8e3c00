package read

import (
	"errors"
	"io"
	"os"

	"docket/core/access"
	"docket/core/place"
	"docket/core/reply"
	"docket/core/stop"
)

// nativeParser stands for the parser in a read of exact bytes.
const nativeParser = "native"

// ReadNative writes the exact bytes of a version, and logs the reading. It calls
// open only once the version has been found.
func (s *Service) ReadNative(typed string, open func() (io.Writer, error)) (*Source, error) {
	filter, p, _, err := s.resume(typed, "")
	if err != nil {
		return nil, err
	}
	return s.readNative(filter, p, open)
}

// Bytes are some of a version's.
type Bytes struct {
	*Source
	Offset  int    `json:"offset"`
	Content []byte `json:"content_base64"`
	// Next is the cursor for the rest, or "".
	Next string `json:"next"`
}

// ReadBytes is ReadNative in pages, whose limit counts bytes. All but the last have a multiple of three, so their base64 can be joined as it is.
func (s *Service) ReadBytes(typed string, limit reply.Limit, cursor string) (*Bytes, error) {
	const largest = 4<<20 + 2
	filter, p, from, err := s.resume(typed, cursor)
	if err != nil {
		return nil, err
	}
	page := &window{skip: from.offset, data: []byte{}, room: reply.PageBytes / 4 * 3}
	if limit > 0 {
		page.room = max(3, min(int(limit), largest)/3*3)
	} else if limit == reply.NoLimit {
		page.room = largest
	}
	source, err := s.readNative(filter, p, func() (io.Writer, error) { return page, nil })
	if err != nil {
		return nil, err
	}
	answer := &Bytes{Source: source, Offset: from.offset, Content: page.data}
	if end := from.offset + len(page.data); int64(end) < source.Size {
		answer.Next = readCursor{hash: source.Hash.Short(), offset: end}.String()
	}
	return answer, nil
}

// A window keeps one stretch of what is written to it.
type window struct {
	skip, room int
	data       []byte
}

func (w *window) Write(data []byte) (int, error) {
	rest := data[min(w.skip, len(data)):]
	w.skip, w.data = max(0, w.skip-len(data)), append(w.data, rest[:min(len(rest), w.room-len(w.data))]...)
	return len(data), nil
}

func (s *Service) readNative(filter access.Filter, p place.Place, open func() (io.Writer, error)) (*Source, error) {
	if p.Locator != "" {
		return nil, stop.Errorf(stop.CodeUsage, "a native read gives a whole file: leave out #%s", p.Locator)
	}
	v, err := s.ws.ResolveVersion(p)
	if err == nil {
		err = filter.CheckWhole(v)
	}
	if err != nil {
		return nil, err
	}
	w, err := open()
	if err != nil {
		return nil, err
	}
	if err := s.ws.Store.CopyBlob(w, v.Hash); err != nil {
		return nil, err
	}
	source, err := s.noteRead(v, "", nativeParser)
	return &source, err
}

// Saved is the answer of a native read into a file.
type Saved struct {
	*Source
	// Warning is set if that file is inside the workspace.
	Warning string `json:"warning,omitempty"`
}

// SaveNative is ReadNative into the file at an absolute path.
func (s *Service) SaveNative(typed, destination string) (*Saved, error) {
	inside, err := s.CheckOutput(destination)
	if err != nil {
		return nil, err
	}
	var file *os.File
	source, err := s.ReadNative(typed, func() (_ io.Writer, err error) {
		file, err = s.ws.CreateOutput(destination)
		return file, err
	})
	if file != nil {
		if err = errors.Join(err, file.Close()); err != nil && inside != "" {
			_ = os.Remove(destination) // Left there, it would pass for one of the workspace's files.
		}
	}
	if err != nil || inside == "" {
		return &Saved{Source: source}, err
	}
	return &Saved{source, inside + " is inside the workspace, and counts among its files until you delete it. Scratch files are best kept outside"}, s.NoteOutput(inside, source.Hash)
}
