// Package lines reads a stream that has one message on each line.
package lines

import (
	"bufio"
	"bytes"
	"errors"
)

// Read returns the next line with its ending, and without a byte order mark. A line of more than
// limit bytes is skipped, so that the next one can be read: bufio.Scanner would stop there for good.
func Read(in *bufio.Reader, limit int) (line []byte, tooLong bool, err error) {
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var piece []byte
		piece, err = in.ReadSlice('\n')
		tooLong = tooLong || len(line)+len(piece) > limit
		if tooLong {
			line = nil
		} else {
			line = append(line, piece...)
		}
	}
	return bytes.TrimPrefix(line, []byte("\ufeff")), tooLong, err
}
