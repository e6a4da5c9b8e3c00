package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/pkg/xattr"
)

const keptModes = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

// Metadata is what a file has beside its bytes and its mode.
type Metadata struct {
	UID int `json:"uid"`
	GID int `json:"gid"`
	// Attributes are the extended ones. On Linux the access list is among them.
	Attributes map[string][]byte `json:"attributes,omitempty"`
	// AccessList is that of macOS or Windows, in the system's own form.
	AccessList []byte `json:"access_list,omitempty"`
}

// ofContent are the attributes that vouch for a file's bytes, and so do not pass to other bytes.
var ofContent = []string{"security.capability", "security.ima", "security.evm"}

// ofSystem reports whether an attribute is a label that the system gives out, and may not let a program set.
func ofSystem(name string) bool {
	return strings.HasPrefix(name, "security.") || name == "com.apple.provenance" || name == "com.apple.macl" || name == "com.apple.rootless"
}

// metadataAt returns nil if there is no file.
func metadataAt(root *os.Root, name string) (fs.FileMode, *Metadata, error) {
	info, err := statFile(root, name)
	if info == nil {
		return 0, nil, err
	}
	file, err := root.Open(name)
	if err != nil {
		return 0, nil, ignoreAbsent(err)
	}
	defer file.Close()
	m := &Metadata{AccessList: accessList(file)}
	m.UID, m.GID = owner(info)
	m.Attributes, err = attributes(file)
	return info.Mode() & keptModes, m, err
}

func attributes(file *os.File) (map[string][]byte, error) {
	names, err := xattr.FList(file)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	values := map[string][]byte{}
	for _, name := range names {
		if value, err := xattr.FGet(file, name); err == nil && !slices.Contains(ofContent, name) {
			values[name] = value
		} else if err != nil && !ofSystem(name) {
			return nil, err
		}
	}
	return values, nil
}

// giveTo gives a new file the metadata. The owner is kept as far as this user may: see Traits.
func (m *Metadata) giveTo(file *os.File) error {
	if file.Chown(m.UID, m.GID) != nil {
		_ = file.Chown(-1, m.GID)
	}
	has, err := attributes(file)
	if err != nil {
		return err
	}
	// It may have taken an access list from its folder, which the old file did not have.
	for name := range has {
		if _, wanted := m.Attributes[name]; !wanted && !ofSystem(name) {
			if err := xattr.FRemove(file, name); err != nil {
				return fmt.Errorf("take away the attribute %s: %w", name, errors.Unwrap(err))
			}
		}
	}
	// "user." comes before "system.", since an access list may take away the right to set the rest.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(m.Attributes))) {
		if value, ok := has[name]; ok && bytes.Equal(value, m.Attributes[name]) {
			continue
		}
		if err := xattr.FSet(file, name, m.Attributes[name]); err != nil && !ofSystem(name) {
			return fmt.Errorf("keep the attribute %s: %w", name, errors.Unwrap(err))
		}
	}
	if bytes.Equal(m.AccessList, accessList(file)) {
		return nil
	}
	if err := setAccessList(file, m.AccessList); err != nil {
		return fmt.Errorf("keep the access list: %w", err)
	}
	return nil
}
