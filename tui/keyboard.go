package tui

import (
	"bytes"
	"os"
	"sync/atomic"
	"unicode/utf8"
)

// A keyboard is the terminal's input. It notes whether keys were read together, which
// Bubble Tea does not tell, and which no delay in handling them can hide.
type keyboard struct {
	*os.File
	bunched atomic.Bool
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	n, err := k.File.Read(buffer)
	k.bunched.Store(severalKeys(buffer[:n]))
	return n, err
}

// severalKeys is false for one character, and for what may be the escape sequence of one key.
func severalKeys(input []byte) bool {
	if sequence, escaped := bytes.CutPrefix(input, []byte("\x1b")); escaped {
		return bytes.ContainsAny(sequence, "\x1b\r\n ")
	}
	return utf8.RuneCount(input) > 1
}
