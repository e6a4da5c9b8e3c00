package folder

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

var replaceFile = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReplaceFileW")

// longPath spells an absolute path so that it may be of any length.
func longPath(elem ...string) *uint16 {
	abs := filepath.Join(elem...)
	if share, ok := strings.CutPrefix(abs, `\\`); !ok {
		abs = `\\?\` + abs
	} else if !strings.HasPrefix(share, `?\`) {
		abs = `\\?\UNC\` + share
	}
	wide, _ := windows.UTF16PtrFromString(abs) // No workspace path has a NUL.
	return wide
}

// exchange also hands on the old file's access list, streams and time of creation.
func exchange(root *os.Root, from, name, aside string) error {
	ok, _, err := replaceFile.Call(uintptr(unsafe.Pointer(longPath(root.Name(), name))), uintptr(unsafe.Pointer(longPath(root.Name(), from))),
		uintptr(unsafe.Pointer(longPath(root.Name(), aside))), 0, 0, 0)
	switch {
	case ok != 0:
		return nil
	case errors.Is(err, windows.ERROR_ACCESS_DENIED): // A read-only file can only be renamed.
		err = errors.ErrUnsupported
	}
	return &os.PathError{Op: "replace", Path: name, Err: err}
}

func renameExclusive(root *os.Root, from, to string) error {
	if err := windows.MoveFileEx(longPath(root.Name(), from), longPath(root.Name(), to), windows.MOVEFILE_WRITE_THROUGH); err != nil {
		return &os.PathError{Op: "replace", Path: to, Err: err}
	}
	return nil
}

// heldOpen reports whether an error is how Windows says that a program has the file open.
func heldOpen(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED) || errors.Is(err, windows.ERROR_UNABLE_TO_REMOVE_REPLACED)
}

// hasWriter reports whether a program has a file open for writing, which is when it cannot be opened with writers shut out.
func hasWriter(file *os.File) bool {
	handle, err := windows.CreateFile(longPath(file.Name()), windows.GENERIC_READ, windows.FILE_SHARE_READ|windows.FILE_SHARE_DELETE, nil, windows.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = windows.CloseHandle(handle)
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}
