package folder_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
	"testing"

	"github.com/pkg/xattr"

	"docket/core/folder"
)

// accessList gives one other user the rights of the owner, and the group none, in the kernel's form.
func accessList(user uint32, rights uint16) []byte {
	const version, owner, named, group, mask, others, nobody = 2, 1, 2, 4, 16, 32, ^uint32(0)
	list, _ := binary.Append(binary.LittleEndian.AppendUint32(nil, version), binary.LittleEndian, []struct {
		Tag, Rights uint16
		ID          uint32
	}{{owner, rights, nobody}, {named, rights, user}, {group, 0, nobody}, {mask, rights, nobody}, {others, 0, nobody}})
	return list
}

func setAttribute(t *testing.T, path, name string, value []byte) {
	t.Helper()
	err := xattr.Set(path, name, value)
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skipf("this disk does not have %s", name)
	}
	check(t, err)
}

// describe spells out all that a file has beside its bytes.
func describe(t *testing.T, path string) string {
	t.Helper()
	var stat syscall.Stat_t
	check(t, syscall.Stat(path, &stat))
	text := fmt.Sprintf("%o %d:%d", stat.Mode, stat.Uid, stat.Gid)
	names, err := xattr.List(path)
	check(t, err)
	for _, name := range slices.Sorted(slices.Values(names)) {
		value, err := xattr.Get(path, name)
		check(t, err)
		text += fmt.Sprintf(" %s=%x", name, value)
	}
	return text
}

func TestAFileKeepsItsAccessListAttributesOwnerAndMode(t *testing.T) {
	for name, rights := range map[string]uint16{"writable": 6, "read-only": 4} {
		t.Run(name, func(t *testing.T) {
			f, plan, b := planned(t)
			for _, name := range []string{"moved.sh", "a.txt"} {
				setAttribute(t, f.Abs(name), "user.xdg.tags", []byte("payroll"))
				setAttribute(t, f.Abs(name), "user.empty", nil)
				setAttribute(t, f.Abs(name), "system.posix_acl_access", accessList(4321, rights))
				if os.Geteuid() == 0 {
					check(t, os.Chown(f.Abs(name), 77, 88))
				}
			}
			// b.txt is older than its folder's list, and must not gain it.
			setAttribute(t, f.Root(), "system.posix_acl_default", accessList(999, 7))
			was := map[string]string{}
			for name := range before {
				was[name] = describe(t, f.Abs(name))
			}
			requireAsBefore := func(paths map[string]string) {
				t.Helper()
				for now, then := range paths {
					if got := describe(t, f.Abs(now)); got != was[then] {
						t.Errorf("%s has\n%s, and had\n%s", now, got, was[then])
					}
				}
			}
			plan, err := f.Plan(plan.Writes)
			check(t, errors.Join(err, apply(f, plan, b)))
			requireAsBefore(map[string]string{"new/moved.sh": "moved.sh", "a.txt": "a.txt", "b.txt": "b.txt"})
			undo(t, f, plan, b)
			requireAsBefore(map[string]string{"moved.sh": "moved.sh", "a.txt": "a.txt", "b.txt": "b.txt"})
		})
	}
}

func TestANewFileTakesItsFoldersAccessList(t *testing.T) {
	f, plan, b := singles[2].plan(t)
	setAttribute(t, f.Root(), "system.posix_acl_default", accessList(999, 7))
	check(t, apply(f, plan, b))
	write(t, f, "by hand.txt", "")
	if got, want := describe(t, f.Abs("a.txt")), describe(t, f.Abs("by hand.txt")); got != want {
		t.Errorf("it has %s, want %s", got, want)
	}
}

func TestTraitsNameReadOnlyFilesAndHardLinks(t *testing.T) {
	f := newFolder(t, files{"plain": "", "locked": "", "linked": ""})
	check(t, errors.Join(os.Chmod(f.Abs("locked"), 0o444), os.Link(f.Abs("linked"), f.Abs("second")), os.Link(f.Abs("linked"), f.Abs("third"))))
	for name, want := range map[string]folder.Traits{"plain": {}, "absent": {}, ".": {}, "locked": {ReadOnly: true}, "linked": {OtherNames: 2}} {
		if got := f.Traits(name); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
