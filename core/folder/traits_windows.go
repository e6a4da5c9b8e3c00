package folder

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

func owner(fs.FileInfo) (uid, gid int) { return -1, -1 }

func (f *Folder) systemTraits(abs string, _ fs.FileInfo) Traits {
	file, err := os.Open(abs)
	if err != nil {
		return Traits{}
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info) != nil {
		return Traits{}
	}
	return Traits{OtherNames: max(0, int(info.NumberOfLinks)-1)}
}
