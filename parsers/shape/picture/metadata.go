package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"docket/parsers/doc"
)

// A metadata is a piece of a file that does not hold the pixels.
type metadata struct {
	// part is its name in the format, and what its name in plain words.
	part, what string
	data       []byte
}

const (
	pngMagic = "\x89PNG\r\n\x1a\n"

	whatDetails = "details stored with the picture, such as its author, date or place,"
	whatProfile = "the colour profile"
	whatOther   = "other data stored with the picture"
	partExif    = "Exif"
)

func trailer(extras []metadata, rest []byte) []metadata {
	if len(rest) == 0 {
		return extras
	}
	return append(extras, metadata{"trailer", "data after the end of the picture", rest})
}

func pngMetadata(data []byte) []metadata {
	const frame = 12 // A chunk's length, name and checksum.
	var extras []metadata
	for data = data[len(pngMagic):]; len(data) >= frame; {
		size := int64(binary.BigEndian.Uint32(data))
		if size > int64(len(data)-frame) {
			break
		}
		name, body := string(data[4:8]), data[8:8+size]
		data = data[size+frame:]
		switch name {
		case "IHDR", "PLTE", "IDAT", "tRNS":
		case "IEND":
			return trailer(extras, data)
		case "eXIf":
			extras = append(extras, metadata{partExif, whatDetails, body})
		case "tEXt", "zTXt", "iTXt", "tIME":
			extras = append(extras, metadata{"text", whatDetails, body})
		case "iCCP", "sRGB", "gAMA", "cHRM", "cICP":
			extras = append(extras, metadata{"colour", whatProfile, body})
		case "pHYs":
			extras = append(extras, metadata{name, "the size at which it prints", body})
		case "acTL", "fcTL", "fdAT":
			extras = append(extras, metadata{partAnimation, "the animation after its first frame", body})
		default:
			extras = append(extras, metadata{name, whatOther, body})
		}
	}
	return trailer(extras, data)
}

const partAnimation = "animation"

func jpegMetadata(data []byte) []metadata {
	const endOfImage, firstApplication, comment = 0xd9, 0xe0, 0xfe
	var extras []metadata
	for data = data[2:]; ; {
		at := bytes.IndexByte(data, 0xff)
		if at < 0 || at+1 >= len(data) {
			return extras
		}
		marker := data[at+1]
		data = data[at+1:]
		switch {
		case marker == endOfImage:
			return trailer(extras, data[1:])
		// Padding, an escaped 0xff and restart markers have no length.
		case marker == 0xff || marker <= 1 || marker >= 0xd0 && marker < endOfImage || len(data) < 3:
			continue
		}
		end := min(len(data), 1+max(2, int(binary.BigEndian.Uint16(data[1:]))))
		body := data[3:end]
		data = data[end:]
		switch exif, ok := bytes.CutPrefix(body, []byte("Exif\x00\x00")); {
		case ok && marker == firstApplication+1:
			extras = append(extras, metadata{partExif, whatDetails, exif})
		case bytes.HasPrefix(body, []byte("ICC_PROFILE")) && marker == firstApplication+2:
			extras = append(extras, metadata{"colour", whatProfile, body})
		case marker == comment || marker == firstApplication+1:
			extras = append(extras, metadata{"text", whatDetails, body})
		case marker >= firstApplication:
			extras = append(extras, metadata{fmt.Sprint("APP", marker-firstApplication), whatOther, body})
		}
	}
}

// compareMetadata lists each part whose pieces differ.
func compareMetadata(before, after []metadata) []doc.Unseen {
	var unseen []doc.Unseen
	var parts []metadata
	content := map[string]*[2][][]byte{}
	for side, extras := range [][]metadata{before, after} {
		for _, e := range extras {
			if content[e.part] == nil {
				content[e.part], parts = &[2][][]byte{}, append(parts, e)
			}
			content[e.part][side] = append(content[e.part][side], e.data)
		}
	}
	for _, e := range parts {
		if c := content[e.part]; !slices.EqualFunc(c[0], c[1], bytes.Equal) {
			unseen = append(unseen, doc.Unseen{Part: e.part, Why: e.what + " changed; not compared"})
		}
	}
	return unseen
}
