package read

import (
	"errors"
	"io"
	"os"

	"docket/core/access"
	"docket/core/stop"
)

// nativeParser stands for the parser in a read of exact bytes.
const nativeParser = "native"

// ReadNative writes the exact bytes of a version, and logs the reading. It calls
// open only once the version has been found.
func (s *Service) ReadNative(typed string, open func() (io.Writer, error)) (*Source, error) {
	filter, err := access.For(s.ws)
	if err != nil {
		return nil, err
	}
	p, err := filter.ParsePlace(typed)
	if err != nil {
		return nil, err
	}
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
