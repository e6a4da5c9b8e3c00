package charset

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// A Name is an encoding's name, as Lookup spells it. The zero Name says that
// nobody named an encoding, and reads as UTF-8.
type Name string

// The encodings that a byte order mark can name.
const (
	UTF8    Name = "UTF-8"
	UTF16LE Name = "UTF-16LE"
	UTF16BE Name = "UTF-16BE"
)

// Lookup finds an encoding by any of its labels in the WHATWG Encoding Standard.
func Lookup(label string) (Name, error) {
	codec, err := htmlindex.Get(label)
	if err != nil {
		return "", fmt.Errorf("%q is not an encoding that Docket knows: give a name such as windows-1252, windows-1251, shift_jis, gbk or utf-16le", label)
	}
	name, _ := htmlindex.Name(codec) // What the index gives has a name in it.
	// In ISO-2022 a byte's meaning depends on those before it, so a line could not be kept as it is.
	if slices.Contains([]string{"iso-2022-jp", "replacement", "x-user-defined"}, name) {
		return "", fmt.Errorf("files in %s cannot be read as text: save them as UTF-8", label)
	}
	if strings.HasPrefix(name, "utf-") {
		name = strings.ToUpper(name)
	}
	return Name(name), nil
}

// codec is nil for UTF-8, which needs none.
func (n Name) codec() encoding.Encoding {
	if n == "" || n == UTF8 {
		return nil
	}
	codec, _ := htmlindex.Get(string(n)) // Lookup has found it before.
	return codec
}

// Encoding is how a text is stored.
type Encoding struct {
	Name Name
	// BOM is set if the data begins with a byte order mark, which is not part of the text.
	BOM bool
}

// String returns the encoding as a person would name it: "UTF-8 with BOM".
func (e Encoding) String() string {
	if e.BOM {
		return string(e.Name) + " with BOM"
	}
	return string(e.Name)
}

// mark is what a file in the encoding starts with.
func (e Encoding) mark() string {
	switch {
	case !e.BOM:
		return ""
	case e.Name == UTF16LE:
		return "\xff\xfe"
	case e.Name == UTF16BE:
		return "\xfe\xff"
	}
	return "\ufeff"
}
