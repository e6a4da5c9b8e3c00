package folder

import (
	"encoding/binary"
	"io"
	"os"
	"path"
	"strings"
	"unicode/utf16"
)

// An OfficeLock is the sign that a document is open in an office program. Lock
// files outlive crashes, so it is a strong hint and not a fact.
type OfficeLock struct {
	Program string
	// User is who has it open, if the lock file says.
	User string
	// File is the lock file's path.
	File string
}

// OfficeLock returns the lock beside a file, if there is one.
func (f *Folder) OfficeLock(name string) (OfficeLock, bool) {
	name = f.Spelling(name)
	base := path.Base(name)
	file := sibling(name, ".~lock."+base+"#")
	if data, ok := f.readStart(file); ok {
		fields := append(strings.Split(string(data), ","), "")
		user := fields[0]
		if user == "" {
			user = fields[1]
		}
		return OfficeLock{Program: "LibreOffice", User: user, File: file}, true
	}

	program, nameOffset := "Office", 55
	candidates := []string{base}
	switch ext := strings.ToLower(path.Ext(base)); {
	case strings.HasPrefix(ext, ".xl") || ext == ".csv":
		program = "Excel"
	case strings.HasPrefix(ext, ".pp"):
		program = "PowerPoint"
	case strings.HasPrefix(ext, ".do") || ext == ".rtf":
		program, nameOffset = "Word", 54
		// Word drops one character of a seven-letter stem, and two of a longer one.
		stem := len([]rune(base)) - len([]rune(ext))
		candidates = append(candidates, string([]rune(base)[min(2, max(0, stem-6)):]))
	}
	for _, candidate := range candidates {
		file := sibling(name, "~$"+candidate)
		if data, ok := f.readStart(file); ok {
			return OfficeLock{Program: program, User: lockOwner(data, nameOffset), File: file}, true
		}
	}
	return OfficeLock{}, false
}

// readStart returns the start of a file, and whether it exists. Office keeps its lock
// files closed to readers, so one that cannot be read still counts.
func (f *Folder) readStart(name string) ([]byte, bool) {
	if _, err := os.Lstat(f.Abs(name)); err != nil {
		return nil, false
	}
	file, err := f.Open(name)
	if err != nil {
		return nil, true
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, 256))
	return data, true
}

// lockOwner reads a 16-bit length and then that many UTF-16 units.
func lockOwner(data []byte, offset int) string {
	if len(data) < offset+2 {
		return ""
	}
	count, text := int(binary.LittleEndian.Uint16(data[offset:])), data[offset+2:]
	if 2*count > len(text) {
		return ""
	}
	units := make([]uint16, count)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(text[2*i:])
	}
	return strings.TrimSpace(string(utf16.Decode(units)))
}
