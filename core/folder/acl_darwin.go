package folder

import (
	"encoding/binary"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// To getattrlist(2) and setattrlist(2), an access list is a kauth_filesec that follows its own offset and length.
const (
	referenceBytes = 8
	// A kauth_filesec is a magic number, two GUIDs, a count of entries, flags, and up to 128 entries.
	filesecMagic, filesecCountAt, filesecHeadBytes, filesecMostBytes = 0x012cc16d, 36, 44, 44 + 128*24
	filesecNoList                                                    = ^uint32(0)
)

func securityAttribute() *unix.Attrlist {
	return &unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Commonattr: unix.ATTR_CMN_EXTENDED_SECURITY}
}

func accessList(file *os.File) []byte {
	buffer := make([]byte, 4+referenceBytes+filesecMostBytes)
	//nolint:staticcheck // x/sys has no wrapper for this call.
	_, _, errno := unix.Syscall6(unix.SYS_FGETATTRLIST, file.Fd(), uintptr(unsafe.Pointer(securityAttribute())), uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)), 0, 0)
	reference := buffer[4:] // After the length of the whole answer.
	at, length := int(binary.NativeEndian.Uint32(reference)), int(binary.NativeEndian.Uint32(reference[4:]))
	if errno != 0 || length == 0 || at+length > len(reference) {
		return nil
	}
	return reference[at : at+length]
}

func setAccessList(file *os.File, list []byte) error {
	if list == nil {
		list = make([]byte, filesecHeadBytes)
		binary.NativeEndian.PutUint32(list, filesecMagic)
		binary.NativeEndian.PutUint32(list[filesecCountAt:], filesecNoList)
	}
	reference := binary.NativeEndian.AppendUint32(binary.NativeEndian.AppendUint32(nil, referenceBytes), uint32(len(list)))
	return unix.Setattrlist(file.Name(), securityAttribute(), append(reference, list...), unix.FSOPT_NOFOLLOW)
}
