package audit

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"docket/core/workspace"
)

// exportToBox makes the zip in the store, where nothing in the box can get at it, and hands it over when it is whole.
func (s *Service) exportToBox(id string, rev int, destination string, report func(io.Writer, *ExportRecord) error) (*Export, error) {
	dir, err := s.ws.Store.TempDir("export-")
	if err != nil {
		return nil, err
	}
	defer workspace.RemoveTree(dir)
	own := filepath.Join(dir, "export.zip")
	if old, err := s.ws.Box.OpenFile(destination, os.O_RDONLY); err == nil {
		defer old.Close()
		if info, err := old.Stat(); err != nil || !info.Mode().IsRegular() || pour(old, os.Create, own) != nil || !replaceable(own) {
			return nil, notAnExport(destination)
		}
	}
	made, err := s.exportTo(id, rev, own, report)
	if err != nil {
		return nil, err
	}
	zip, err := os.Open(own)
	if err != nil {
		return nil, err
	}
	defer zip.Close()
	made.File = destination
	return made, pour(zip, s.ws.CreateOutput, destination)
}

func pour(from io.Reader, create func(string) (*os.File, error), path string) error {
	to, err := create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
