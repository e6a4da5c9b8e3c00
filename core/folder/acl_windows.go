package folder

import (
	"os"

	"golang.org/x/sys/windows"
)

// accessList returns a file's DACL as SDDL text.
func accessList(file *os.File) []byte {
	descriptor, err := windows.GetNamedSecurityInfo(file.Name(), windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil || descriptor == nil {
		return nil
	}
	return []byte(descriptor.String())
}

func setAccessList(file *os.File, list []byte) error {
	if len(list) == 0 {
		return nil
	}
	descriptor, err := windows.SecurityDescriptorFromString(string(list))
	if err != nil {
		return err
	}
	dacl, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	var what windows.SECURITY_INFORMATION = windows.DACL_SECURITY_INFORMATION | windows.UNPROTECTED_DACL_SECURITY_INFORMATION
	if control, _, _ := descriptor.Control(); control&windows.SE_DACL_PROTECTED != 0 {
		what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	}
	return windows.SetNamedSecurityInfo(file.Name(), windows.SE_FILE_OBJECT, what, nil, nil, dacl, nil)
}
