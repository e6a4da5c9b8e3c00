package ooxml

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/klauspost/compress/zip"

	"docket/parsers/doc"
)

// Rewrite returns the file with some parts given new content, or added at its end. A nil
// content removes a part. Every other part is copied as it is packed, in the same order.
func (p *Package) Rewrite(parts map[string][]byte) ([]byte, error) {
	return p.rewrite(parts, zip.Deflate)
}

// Draft is Rewrite without compressing the parts, for a version that is only read again.
func (p *Package) Draft(parts map[string][]byte) ([]byte, error) { return p.rewrite(parts, zip.Store) }

func (p *Package) rewrite(parts map[string][]byte, method uint16) ([]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(p.data), int64(len(p.data)))
	if archive == nil {
		return nil, fmt.Errorf("%w: %w", doc.ErrDamaged, err)
	}
	changed := map[int64][]byte{}
	var added []string
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if f := p.files[key(name)]; f != nil {
			at, err := f.DataOffset()
			if err != nil {
				return nil, unpackError(name, err)
			}
			changed[at] = parts[name]
		} else {
			added = append(added, name)
		}
	}
	var out bytes.Buffer
	if size := len(p.data); method == zip.Store {
		for name, content := range parts {
			size += len(content) + bytes.MinRead
			if f := p.files[key(name)]; f != nil {
				size -= int(min(f.CompressedSize64, uint64(len(p.data))))
			}
		}
		out.Grow(max(0, size))
	}
	w := zip.NewWriter(&out)
	for _, f := range archive.File {
		at, err := f.DataOffset()
		if content, ok := changed[at]; ok && err == nil {
			err = writePart(w, f.Name, content, method)
		} else {
			err = w.Copy(f)
		}
		if err != nil {
			return nil, unpackError(f.Name, err)
		}
	}
	for _, name := range added {
		if err := writePart(w, name, parts[name], method); err != nil {
			return nil, err
		}
	}
	if err := w.SetComment(archive.Comment); err != nil {
		return nil, err
	}
	err = w.Close()
	return out.Bytes(), err
}

// writePart dates a part as Office does, so that the same change always gives the same bytes.
func writePart(w *zip.Writer, name string, content []byte, method uint16) error {
	if content == nil {
		return nil
	}
	part, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err == nil {
		_, err = part.Write(content)
	}
	return err
}
