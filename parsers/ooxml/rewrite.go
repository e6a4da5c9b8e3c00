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
	w := zip.NewWriter(&out)
	for _, f := range archive.File {
		at, err := f.DataOffset()
		if content, ok := changed[at]; ok && err == nil {
			err = writePart(w, f.Name, content)
		} else {
			err = w.Copy(f)
		}
		if err != nil {
			return nil, unpackError(f.Name, err)
		}
	}
	for _, name := range added {
		if err := writePart(w, name, parts[name]); err != nil {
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
func writePart(w *zip.Writer, name string, content []byte) error {
	if content == nil {
		return nil
	}
	part, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err == nil {
		_, err = part.Write(content)
	}
	return err
}
