// Package sealed writes and checks a zip in which no byte can change unnoticed. Its
// last entry lists the hash of every other, as b3sum does, and its comment holds the
// hash of all the bytes before. docs/audit.md describes the format.
package sealed

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"docket/parsers/doc"
	"docket/store"

	"github.com/zeebo/blake3"
)

// Checksums is the entry that lists the others.
const Checksums = "checksums.b3"

const (
	sealLabel  = "Docket export, BLAKE3 of all before: "
	hashDigits = 64
)

// A Writer makes a sealed zip.
type Writer struct {
	out  io.Writer
	sum  *blake3.Hasher
	zip  *zip.Writer
	at   time.Time
	list bytes.Buffer
}

// withheldTail passes on all but the last hashDigits bytes, whose place the seal takes.
type withheldTail struct {
	out  io.Writer
	held []byte
}

func (t *withheldTail) Write(p []byte) (int, error) {
	t.held = append(t.held, p...)
	ready := max(0, len(t.held)-hashDigits)
	_, err := t.out.Write(t.held[:ready])
	t.held = append(t.held[:0], t.held[ready:]...)
	return len(p), err
}

// NewWriter starts a zip whose entries are dated at.
func NewWriter(out io.Writer, at time.Time) *Writer {
	w := &Writer{sum: blake3.New(), at: at}
	w.out = io.MultiWriter(out, w.sum)
	w.zip = zip.NewWriter(&withheldTail{out: w.out})
	return w
}

// Add stores what write gives as an entry.
func (w *Writer) Add(name string, write func(io.Writer) error) error {
	entry, err := w.zip.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: w.at})
	if err != nil {
		return err
	}
	sum := blake3.New()
	buffer := bufio.NewWriterSize(io.MultiWriter(entry, sum), 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	err = buffer.Flush()
	w.list.WriteString(listed(name, digest(sum)))
	return err
}

func digest(sum *blake3.Hasher) store.Hash { return store.Hash(hex.EncodeToString(sum.Sum(nil))) }

// listed is a line of Checksums.
func listed(name string, hash store.Hash) string {
	if escaped := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(name); escaped != name {
		return `\` + string(hash) + "  " + escaped + "\n"
	}
	return string(hash) + "  " + name + "\n"
}

// Close seals the zip, and returns the hash of all of it.
func (w *Writer) Close() (store.Hash, error) {
	list := w.list.String()
	err := w.Add(Checksums, func(out io.Writer) error {
		_, err := io.WriteString(out, list)
		return err
	})
	if err = errors.Join(err, w.zip.SetComment(sealLabel+strings.Repeat("0", hashDigits)), w.zip.Close()); err != nil {
		return "", err
	}
	_, err = io.WriteString(w.out, string(digest(w.sum)))
	return digest(w.sum), err
}

// An Archive is a zip that has been checked.
type Archive struct {
	// Hash is that of the whole file.
	Hash store.Hash
	// Entries has the hash of each entry that could be read.
	Entries map[string]store.Hash
	// Problems are sentences. With none, the zip is as it was sealed.
	Problems []string

	files map[string]*zip.File
}

// ErrNotSealed is a file that shows no sign of having been a sealed zip.
var ErrNotSealed = errors.New("it is not an export of Docket's")

// Open checks a zip. It unpacks nothing to disk.
func Open(r io.ReaderAt, size int64) (*Archive, error) {
	sum, body := blake3.New(), max(0, size-hashDigits)
	end := make([]byte, min(size, int64(len(sealLabel)+hashDigits)))
	if _, err := io.Copy(sum, io.NewSectionReader(r, 0, body)); err != nil {
		return nil, err
	}
	if _, err := r.ReadAt(end, size-int64(len(end))); err != nil && len(end) > 0 {
		return nil, err
	}
	whole, labelled := string(end) == sealLabel+string(digest(sum)), bytes.HasPrefix(end, []byte(sealLabel))
	_, _ = sum.Write(end[int64(len(end))-(size-body):])
	a := &Archive{Hash: digest(sum), Entries: map[string]store.Hash{}, files: map[string]*zip.File{}}

	reader, err := zip.NewReader(r, size)
	switch {
	case reader == nil && labelled:
		a.problem("the zip is damaged, and does not open")
		return a, nil
	case reader == nil:
		return nil, fmt.Errorf("%w, or has been cut short: %w", ErrNotSealed, err)
	case !labelled && !slices.ContainsFunc(reader.File, func(f *zip.File) bool { return f.Name == Checksums }):
		return nil, fmt.Errorf("%w: it has no %s", ErrNotSealed, Checksums)
	}
	a.readEntries(reader.File, size)
	a.compareList()
	if !whole && len(a.Problems) == 0 {
		a.problem("the seal is broken: the zip has been changed or packed again, though its files match its list of checksums")
	}
	return a, nil
}

func (a *Archive) problem(format string, args ...any) {
	a.Problems = append(a.Problems, fmt.Sprintf(format, args...))
}

func (a *Archive) readEntries(files []*zip.File, size int64) {
	// Entries that do not overlap take no more room than the file has.
	room := uint64(size)
	for _, f := range files {
		switch {
		case strings.HasSuffix(f.Name, "/"):
			continue
		case a.files[f.Name] != nil:
			a.problem("%s is there twice", f.Name)
			continue
		case !fs.ValidPath(f.Name):
			a.problem("%s would be unpacked outside its folder", f.Name)
		}
		a.files[f.Name] = f
		content, err := f.Open()
		var hash store.Hash
		if err == nil && f.CompressedSize64 <= room {
			room -= f.CompressedSize64
			hash, _, _ = store.SumReader(content)
		}
		if hash == "" {
			a.problem("%s is damaged", f.Name)
		} else {
			a.Entries[f.Name] = hash
		}
	}
}

func (a *Archive) compareList() {
	list, err := a.Read(Checksums)
	if err != nil {
		if a.files[Checksums] == nil || a.Entries[Checksums] != "" {
			a.problem("%v", err)
		}
		return
	}
	want := map[string]store.Hash{}
	for line := range strings.Lines(string(list)) {
		hash, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "  ")
		if plain, escaped := strings.CutPrefix(hash, `\`); escaped {
			hash, name = plain, strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r").Replace(name)
		}
		if want[name] = store.Hash(hash); a.files[name] == nil {
			a.problem("%s is missing", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.Entries)) {
		if hash, known := want[name]; !known && name != Checksums {
			a.problem("%s has been added", name)
		} else if known && hash != a.Entries[name] {
			a.problem("%s has been changed", name)
		}
	}
}

// Read returns an entry's bytes.
func (a *Archive) Read(name string) ([]byte, error) {
	f := a.files[name]
	switch {
	case f == nil:
		return nil, fmt.Errorf("%s is missing", name)
	case a.Entries[name] == "":
		return nil, fmt.Errorf("%s is damaged", name)
	case f.UncompressedSize64 > doc.MaxFileBytes:
		return nil, fmt.Errorf("%s is over %d MiB, the most that is read", name, doc.MaxFileBytes>>20)
	}
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(content)
}
