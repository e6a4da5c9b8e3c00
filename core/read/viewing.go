package read

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unicode"

	"docket/core/read/inert"
	"docket/core/stop"
	"docket/core/stored"
	"docket/parsers"
	"docket/parsers/doc"
)

// ViewingCopy makes a read-only copy of a version for a reviewer to open in its own
// application, and returns where it is. label stands in its name, as in "after e4".
// It refuses a file that could run anything. Copies are kept for a week, since an
// application may hold one long after the screen has closed.
func (s *Service) ViewingCopy(name string, hash stored.Hash, label string) (string, error) {
	if !s.ws.Actor.Reviewer {
		return "", stop.Errorf(stop.CodeUsage, "only a reviewer opens a copy; an agent reads with `docket read`")
	}
	size, kept := s.ws.Store.BlobSize(hash)
	if size > doc.MaxFileBytes {
		return "", stop.Errorf(stop.CodeInvalid, "%s was not opened, because it is larger than %d MiB and cannot be checked", name, doc.MaxFileBytes>>20)
	}
	if !kept {
		if now, err := s.ws.Keep(name); err != nil || now != hash {
			return "", stop.Errorf(stop.CodeNotFound, "version %s of %s was not kept, and the file has changed since", hash.Short(), name)
		}
	}
	data, err := s.ws.Store.ReadBlob(hash)
	if err != nil {
		return "", err
	}
	ext, err := inert.Extension(name, data)
	if err != nil {
		return "", stop.Errorf(stop.CodeInvalid, "%s was not opened, because %w", name, err)
	}
	folder := filepath.Join(s.ws.Store.Path(), "cache", "viewing")
	removeOldCopies(folder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	// A folder to each copy: an application may lock one, or a person save over it.
	own, err := os.MkdirTemp(folder, "")
	if err != nil {
		return "", err
	}
	copied := filepath.Join(own, viewingName(name, label+" "+hash.Short(), ext))
	if err := os.WriteFile(copied, data, 0o600); err != nil {
		_ = os.RemoveAll(own)
		return "", err
	}
	if runtime.GOOS == "windows" {
		// Office opens what is marked as from the internet in Protected View. Only NTFS takes the mark.
		_ = os.WriteFile(copied+":Zone.Identifier", []byte("[ZoneTransfer]\r\nZoneId=3\r\n"), 0o600)
	}
	return copied, os.Chmod(copied, 0o400)
}

// viewingName tells versions apart in a window's title, with nothing in it that a
// shell or an opener reads as more than a name.
func viewingName(name, label, ext string) string {
	const longest = 80
	plain := func(text string) string {
		return strings.Trim(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -.", r) {
				return r
			}
			return '_'
		}, parsers.Prefix(text, longest)), " -.")
	}
	stem := path.Base(name)
	if strings.EqualFold(path.Ext(stem), ext) {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	// With no dot in the stem, no name is that of a device on Windows.
	return fmt.Sprintf("%s - %s%s", cmp.Or(strings.ReplaceAll(plain(stem), ".", "_"), "file"), plain(label), ext)
}

func removeOldCopies(folder string) {
	const keptFor = 7 * 24 * time.Hour
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.RemoveAll(filepath.Join(folder, entry.Name())) // One that is still open goes next time.
		}
	}
}
