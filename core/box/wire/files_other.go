//go:build !unix

package wire

import "os"

// CarriesFiles is whether this system's sockets can.
const CarriesFiles = false

func rights([]*os.File) []byte { return nil }

func filesIn([]byte) []*os.File { return nil }
