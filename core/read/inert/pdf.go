package inert

import (
	"bytes"
	"compress/zlib"
	"encoding/hex"
	"errors"
	"io"
	"regexp"
)

// checkPDF looks for scripts and for actions that start a program, in the file's
// objects and in those that are packed into streams.
func checkPDF(data []byte) error {
	const mostInflated = 256 << 20
	names := regexp.MustCompile(`/[A-Za-z#][A-Za-z0-9#]{1,40}`)
	escape := regexp.MustCompile(`#[0-9A-Fa-f]{2}`)
	errHidden := errors.New("part of it is encrypted or packed in a way that cannot be checked")
	room := int64(mostInflated)
	var check func(data []byte, packed bool) error
	check = func(data []byte, packed bool) error {
		for at := names.FindIndex(data); at != nil; at = names.FindIndex(data) {
			name := data[at[0]+1 : at[1]]
			if data = data[at[1]:]; bytes.IndexByte(name, '#') >= 0 {
				name = escape.ReplaceAllFunc(name, func(code []byte) []byte {
					plain, _ := hex.DecodeString(string(code[1:]))
					return plain
				})
			}
			switch string(name) {
			case "JavaScript", "RichMedia", "XFA":
				return errors.New("it holds scripts")
			case "Launch":
				return errLaunches
			case "ObjStm":
				_, stream, _ := bytes.Cut(data, []byte("stream"))
				inflater, err := zlib.NewReader(bytes.NewReader(bytes.TrimLeft(stream, " \r\n")))
				if err != nil || packed {
					return errHidden
				}
				objects, err := io.ReadAll(io.LimitReader(inflater, room))
				if room -= int64(len(objects)); err != nil || room == 0 {
					return errHidden
				}
				if err := check(objects, true); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return check(data, false)
}
