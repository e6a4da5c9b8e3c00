//go:build !linux && !darwin

package folder

import "os"

func cloneByName(*os.File, string) bool { return false }

func cloneInto(_, _ *os.File) bool { return false }
