package folder

import "os"

// Traits are what a person must know of a file before it is replaced.
type Traits struct {
	// ReadOnly is set if the file is marked so, or this user may not write it. Its folder may still let it be replaced.
	ReadOnly bool
	// OtherNames counts its other hard links, which would stay with the old bytes.
	OtherNames int
	// OtherOwner is set if this user cannot give a new file its owner and group.
	OtherOwner bool
}

// Traits returns those of a file, or none if there is no file.
func (f *Folder) Traits(name string) Traits {
	abs := f.Abs(f.Spelling(name))
	info, err := os.Lstat(abs)
	if err != nil || !info.Mode().IsRegular() {
		return Traits{}
	}
	traits := f.systemTraits(abs, info)
	traits.ReadOnly = traits.ReadOnly || info.Mode()&0o200 == 0
	return traits
}
