package edit

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"docket/core/access"
	"docket/core/place"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
	"docket/parsers/ops"
)

// A batch is an edit's operations on one file.
type batch struct {
	// start is the version that they run on. It has no hash if they create the file, or follow a put.
	start stored.Version
	list  []ops.Op
	// put is the index of the spec's put that they follow, or -1.
	put int
}

// batches sorts a spec's operations by file, and resolves the version that each file starts from.
func (c *changeSet) batches(spec Spec) ([]*batch, error) {
	list, err := spec.operations()
	if err != nil {
		return nil, err
	}
	var all []*batch
	known := map[Target]*batch{}
	for _, op := range list {
		target := Target{op.Path, op.Base}
		if known[target] == nil {
			if known[target], err = c.batchFor(op, all, spec.Put); err != nil {
				return nil, numbered(op, err)
			}
			if !slices.Contains(all, known[target]) {
				all = append(all, known[target])
			}
		}
		known[target].list = append(known[target].list, op)
	}
	return all, nil
}

func (c *changeSet) batchFor(op ops.Op, earlier []*batch, puts []Put) (*batch, error) {
	target, filter := Target{op.Path, op.Base}, c.snapshot.Filter
	path, err := filter.ResolveNew(op.Path, true)
	if err != nil {
		return nil, err
	}
	moved := slices.IndexFunc(c.files, func(f stored.FileChange) bool { return f.From != "" && f.Path == path })
	if i := slices.IndexFunc(earlier, func(b *batch) bool { return b.start.Path == path }); i >= 0 {
		b := earlier[i]
		if op.Base == "" && !op.Short || b.put >= 0 && op.Base == puts[b.put].Base || moved >= 0 && op.Base == b.list[0].Base {
			return b, nil
		}
		base, err := c.existing(target, "changed")
		if err == nil && base != b.start {
			err = stop.Errorf(stop.CodeInvalid, "the edit names two bases for %s, %s and %s: read it once, and use that hash throughout", path, cmp.Or(b.start.Hash.Short(), "its new content"), base.Hash.Short())
		}
		return b, err
	}
	b := &batch{start: stored.Version{Path: path}, put: slices.IndexFunc(puts, func(p Put) bool {
		name, _ := filter.ResolveNew(p.Path, true) // A put's own path is judged later.
		return name == path
	})}
	switch {
	case b.put >= 0 && (op.Short || op.Kind == ops.Create):
		err = stop.Errorf(stop.CodeInvalid, "the edit names %s twice", path)
	case b.put >= 0:
	case op.Kind == ops.Create:
		if vacant, failure := c.vacant(path); failure != nil || !vacant {
			err = cmp.Or(failure, stop.Errorf(stop.CodeInvalid, "%s exists already. Choose another path, or change that file, with its base", path))
		}
	case moved >= 0 && strings.HasPrefix(string(c.files[moved].Before), strings.ToLower(op.Base)):
		b.start.Hash = c.files[moved].Before
	default:
		if b.start, err = c.existing(target, "changed"); stop.CodeOf(err) == stop.CodeNotFound && !op.Short {
			err = fmt.Errorf(`%w. To make it, start with {"op":"create","path":%q}`, err, path)
		}
	}
	return b, err
}

// numbered puts an operation's name before an error about its file.
func numbered(op ops.Op, err error) error {
	if stopped, ok := errors.AsType[*stop.Stop](err); ok {
		stopped.Reason = op.Fail(errors.New(stopped.Reason)).Error()
		return stopped
	}
	return op.Fail(err)
}

// operate returns a file after a batch. content is that of the put which the batch follows, if any.
func operate(filter access.Filter, b *batch, content io.Reader, tracked *bool) ([]byte, error) {
	ws := filter.Workspace
	editor, err := ws.EditorOf(b.start.Path)
	if err != nil {
		return nil, err
	}
	job := ops.Job{Author: ws.Actor.Name, Time: ws.Now(), Tracked: tracked}
	if kinds, err := filter.Withheld(b.start); err != nil {
		return nil, err
	} else if len(kinds) > 0 {
		job.Shown = filter.Record
	}
	for i, op := range b.list {
		if op.From == "" {
			continue
		} else if b.list[i].Source, err = sourceOf(filter, op.From); err != nil {
			return nil, numbered(op, err)
		}
	}
	var start ops.Version
	if b.start.Hash != "" || content != nil {
		if start, err = b.open(filter, content); err != nil {
			return nil, err
		}
	}
	data, err := editor.Apply(start, b.list, job)
	if err != nil {
		return nil, b.failure(err)
	}
	return data, nil
}

func (b *batch) open(filter access.Filter, content io.Reader) (v ops.Version, err error) {
	ws := filter.Workspace
	var file *parsers.File
	if content == nil {
		if file, err = ws.Parse(b.start); err == nil && file.Problem == nil {
			v.Data, err = ws.Store.ReadBlob(b.start.Hash)
		}
	} else if v.Data, err = io.ReadAll(io.LimitReader(content, doc.MaxFileBytes+1)); err == nil {
		file, err = ws.ParseBytes(b.start.Path, v.Data)
	}
	if err != nil {
		return v, err
	} else if file.Problem != nil {
		return v, stop.WithAdvice(b.list[0].Fail(stop.Errorf(stop.CodeInvalid, "nothing can be set in %s: %w", b.start.Path, file.Problem)),
			". Give its whole new content with %s", stop.Argument("put"))
	}
	v.Doc = file.Doc
	return v, nil
}

// sourceOf reads a cited template or picture. It goes into the edit whole, so nothing in it may be withheld.
func sourceOf(filter access.Filter, cite string) (*ops.Source, error) {
	p, err := filter.ParsePlace(cite)
	if err != nil {
		return nil, err
	} else if p.Locator != "" {
		return nil, stop.Errorf(stop.CodeBadPlace, `"from" names a whole file, as PATH@HASH: leave out #%s`, p.Locator)
	}
	v, err := filter.Workspace.ResolveVersion(p)
	if err == nil {
		err = cmp.Or(filter.CheckVersion(v), filter.CheckWhole(v))
	}
	if err != nil {
		return nil, err
	}
	if size, _ := filter.Workspace.Store.BlobSize(v.Hash); size > doc.MaxFileBytes {
		return nil, stop.Errorf(stop.CodeLimit, "%s is larger than %d MiB", v.Path, doc.MaxFileBytes>>20)
	}
	data, err := filter.Workspace.Store.ReadBlob(v.Hash)
	return &ops.Source{Path: v.Path, Data: data}, err
}

// failure words an error of the engine, with the operation and the version that it is about.
func (b *batch) failure(err error) error {
	cite := place.Cite(b.start.Path, b.start.Hash, "")
	where := cite
	if failed, ok := errors.AsType[*ops.Error](err); ok {
		if err = failed.Err; failed.Name() != "" {
			where = failed.Name() + " on " + cite
		}
	}
	err = &place.Error{Cite: where, Err: err}
	switch {
	case errors.Is(err, ops.ErrWithheld):
		return stop.Refuse(err.Error(), stop.NewOption("read", "read what you may see of the file", stop.Action{Do: stop.Read, Place: cite}))
	case errors.Is(err, ops.ErrUnsupported):
		return stop.WithAdvice(stop.Errorf(stop.CodeInvalid, "%w", err), ". For anything else, give the file's whole new content with %s", stop.Argument("put"))
	case errors.Is(err, doc.ErrLimit):
		return stop.Errorf(stop.CodeLimit, "%w", err)
	case stop.CodeOf(err) == stop.CodeFailed:
		return stop.Errorf(stop.CodeInvalid, "%w", err)
	}
	return err
}
