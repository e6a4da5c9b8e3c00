//go:build !darwin && !windows

package folder

import "os"

func accessList(*os.File) []byte { return nil }

func setAccessList(*os.File, []byte) error { return nil }
