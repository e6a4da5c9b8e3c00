package print

import (
	"bufio"
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"docket/core/reply"
	"docket/diffview/styled"
)

// JSON writes a value on one line. It also escapes what JSON allows but a terminal would
// act on: C1 controls, bidi overrides and the like.
func JSON(out *bufio.Writer, value any) error {
	data, err := reply.Marshal(value)
	if err != nil {
		return err
	}
	plain := 0
	for i := 0; i < len(data); {
		if data[i] < 0x7f {
			i++
			continue
		}
		r, size := utf8.DecodeRune(data[i:])
		if styled.ASCII() || unicode.In(r, unicode.Cc, unicode.Cf) {
			_, _ = out.Write(data[plain:i])
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(out, `\u%04x`, unit)
			}
			plain = i + size
		}
		i += size
	}
	_, _ = out.Write(data[plain:])
	return out.WriteByte('\n')
}
