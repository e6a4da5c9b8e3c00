package cli

import (
	"io"
	"os"
	"path/filepath"

	"docket/core"
	"docket/core/access"
	"docket/core/read"
	"docket/core/stop"
)

// openInput opens a file that the caller names, unless a read policy keeps it from them.
func (a *app) openInput(path string) (*os.File, error) {
	if a.call != nil {
		return a.openInBox(path)
	}
	if err := access.GuardInput(a.options(), path); err != nil {
		return nil, err
	}
	return read.OpenInput(a.dir, path)
}

// openInBox has the caller open a file. What the read policy keeps from it is out of its sight, if it is confined.
func (a *app) openInBox(path string) (*os.File, error) {
	full, err := a.absolutePath(path)
	if err == nil && !a.call.Box.Confined {
		err = access.GuardInput(core.Options{Actor: a.actor(), Now: a.Now}, full)
	}
	if err != nil {
		return nil, err
	}
	file, err := a.call.Box.OpenFile(full, os.O_RDONLY)
	return read.CheckInput(path, file, err)
}

// localPath makes a path on this machine start at the folder that -C named.
func (a *app) localPath(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(a.dir, path)
}

// inputs opens the files that a command names, with "-" for standard input.
type inputs struct {
	app       *app
	stdinUsed bool
}

func (in *inputs) opener(path string) (func() (io.ReadCloser, error), error) {
	if path != "-" {
		return func() (io.ReadCloser, error) { return in.app.openInput(path) }, nil
	}
	if in.stdinUsed {
		return nil, usageError("standard input can be read only once, and - is given twice")
	}
	in.stdinUsed = true
	return func() (io.ReadCloser, error) { return io.NopCloser(in.app.In), nil }, nil
}

func (in *inputs) read(path string, limit int64) ([]byte, error) {
	open, err := in.opener(path)
	if err != nil {
		return nil, err
	}
	file, err := open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, stop.Errorf(stop.CodeLimit, "the input is larger than the limit of %d MiB", limit>>20)
	}
	return data, err
}
