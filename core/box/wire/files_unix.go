//go:build unix

package wire

import (
	"os"
	"syscall"
)

// CarriesFiles is whether this system's sockets can.
const CarriesFiles = true

func rights(files []*os.File) []byte {
	if len(files) == 0 {
		return nil
	}
	numbers := make([]int, len(files))
	for i, file := range files {
		numbers[i] = int(file.Fd())
	}
	return syscall.UnixRights(numbers...)
}

func filesIn(control []byte) (files []*os.File) {
	messages, _ := syscall.ParseSocketControlMessage(control)
	for _, message := range messages {
		numbers, _ := syscall.ParseUnixRights(&message)
		for _, number := range numbers {
			files = append(files, os.NewFile(uintptr(number), "the command's file"))
		}
	}
	return files
}
