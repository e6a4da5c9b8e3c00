package core

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/folder"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/store"
)

// nativeParser stands for the parser in a read of exact bytes.
const nativeParser = "native"

// ReadNative writes the exact bytes of a version, and logs the reading. It calls
// open only once the version has been found.
func (s *ReadService) ReadNative(typed string, open func() (io.Writer, error)) (*Source, error) {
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
func (s *ReadService) SaveNative(typed, destination string) (*Saved, error) {
	inside, err := s.checkOutput(destination)
	if err != nil {
		return nil, err
	}
	var file *os.File
	source, err := s.ReadNative(typed, func() (_ io.Writer, err error) {
		file, err = os.Create(destination)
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
	return &Saved{source, inside + " is inside the workspace, and counts among its files until you delete it. Scratch files are best kept outside"}, s.noteOutput(inside, source.Hash)
}

// checkOutput returns the workspace path of a destination for a native read or an export, or
// "" if it lies outside. Inside, it allows only a scratch file: one that is new or holds an
// earlier such output, that steers nothing, and that no waiting edit is to write.
func (s *ReadService) checkOutput(destination string) (string, error) {
	if s.ws.Copy != nil {
		if _, err := folder.At(s.ws.Copy.Root).Resolve(s.ws.Copy.Root, destination); err == nil {
			return "", nil
		}
	}
	settings, err := s.ws.Config()
	if err != nil {
		return "", err
	}
	name, err := access.Under(s.ws, settings).ResolvePath(destination, false)
	if errors.Is(err, folder.ErrOutside) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	const advice = "Give --out a new name, best outside the workspace"
	if s.ws.Configures(settings, name) {
		return "", stop.Errorf(stop.CodeBadPath, "%s would steer Docket itself, and only an approval writes such a file. %s", name, advice)
	}
	var open []stored.Edit
	var written stored.Hash
	if err := s.ws.View(func(tx *store.Tx) (err error) {
		written, _ = stored.Outputs.Get(tx, name)
		open, err = stored.LoadEdits(tx, stored.LoadOpenItems(tx))
		return err
	}); err != nil {
		return "", err
	}
	for _, e := range open {
		if slices.ContainsFunc(stored.WritesOf(e.Revision.Files), func(w folder.Write) bool { return strings.EqualFold(w.Path, name) }) {
			return "", stop.Errorf(stop.CodeBadPath, "%s is a file of %s, and only an approval writes it. %s", name, e.ID, advice)
		}
	}
	hash, err := s.ws.Folder.Hash(name)
	if err == nil && hash != "" && hash != written {
		err = stop.Errorf(stop.CodeBadPath, "%s is one of the workspace's files, and only an approval writes those. %s", name, advice)
	}
	return name, err
}

// noteOutput logs a file that came into the workspace with no review, and lets a later output replace it.
func (s *ReadService) noteOutput(name string, hash stored.Hash) error {
	return s.ws.Update(func(tx *store.Tx) error {
		stored.Outputs.Put(tx, name, hash)
		s.ws.Record(tx, stored.Event{Kind: "output", Cites: []string{place.WholeCite(name, hash, "")}})
		return nil
	})
}
