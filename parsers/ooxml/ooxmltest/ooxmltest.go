// Package ooxmltest packs and unpacks Office files, so that a test can change one part.
package ooxmltest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Parts is the content of each part, by name.
type Parts map[string]string

// Unzip returns the parts of a package.
func Unzip(t testing.TB, data []byte) Parts {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	parts := Parts{}
	for _, f := range archive.File {
		r, err := f.Open()
		must(t, err)
		content, err := io.ReadAll(r)
		must(t, err)
		parts[f.Name] = string(content)
	}
	return parts
}

// Zip packs the parts, uncompressed, in the order of their names.
func (p Parts) Zip(t testing.TB) []byte {
	t.Helper()
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		must(t, err)
		_, err = io.WriteString(w, p[name])
		must(t, err)
	}
	must(t, archive.Close())
	return b.Bytes()
}

// With returns a copy in which a part has the given content.
func (p Parts) With(name, content string) Parts {
	q := maps.Clone(p)
	q[name] = content
	return q
}

// Without returns a copy that lacks a part.
func (p Parts) Without(name string) Parts {
	q := maps.Clone(p)
	delete(q, name)
	return q
}

// Replace returns a copy with the first match in one part replaced. It fails the
// test if there is no match.
func (p Parts) Replace(t testing.TB, name, match, replacement string) Parts {
	t.Helper()
	if !strings.Contains(p[name], match) {
		t.Fatalf("%s does not hold %q:\n%s", name, match, p[name])
	}
	return p.With(name, strings.Replace(p[name], match, replacement, 1))
}

// Holding names, in order, the parts that hold a text.
func (p Parts) Holding(text string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(name string) bool { return !strings.Contains(p[name], text) })
}

// Relate returns a copy in which a list of relationships has one more. A target with a colon is outside the file.
func (p Parts) Relate(list, id, relType, target string) Parts {
	const end = "</Relationships>"
	entry := `<Relationship Id="` + id + `" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/` + relType + `" Target="` + target + `"`
	if strings.Contains(target, ":") {
		entry += ` TargetMode="External"`
	}
	return p.With(list, strings.Replace(cmp.Or(p[list], "<Relationships>"+end), end, entry+"/>"+end, 1))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
