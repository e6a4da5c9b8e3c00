package inert

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// mostUnpacked is the limit on what is read out of one file.
const mostUnpacked = 2 << 30

var (
	errMacros    = errors.New("it holds macros or ActiveX controls")
	errLaunches  = errors.New("it has a link that starts another program")
	errFetches   = errors.New("it loads a template or an object from elsewhere")
	errNotOffice = errors.New("it is encrypted, damaged or not what its name says, so it cannot be checked")
)

// checkOffice looks through every part of a package, since a part may have any name.
func checkOffice(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil || !bytes.HasPrefix(data, []byte("PK")) {
		return errNotOffice
	}
	typed, room := false, uint64(mostUnpacked)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room {
			return fmt.Errorf("it unpacks to more than %d GiB", mostUnpacked>>30)
		}
		room -= part.UncompressedSize64
		typed = typed || strings.EqualFold(part.Name, "[Content_Types].xml")
		if err := checkPart(part); err != nil {
			return err
		}
	}
	if !typed {
		return errNotOffice
	}
	return nil
}

func checkPart(part *zip.File) error {
	packed, err := part.Open()
	if err != nil {
		return errNotOffice
	}
	defer packed.Close()
	text := bufio.NewReader(transform.NewReader(packed, unicode.BOMOverride(transform.Nop)))
	ext := strings.ToLower(path.Ext(part.Name))
	if start, _ := text.Peek(512); ext != ".xml" && ext != ".rels" && !bytes.HasPrefix(bytes.TrimSpace(start), []byte("<")) {
		return nil
	}
	decoder := xml.NewDecoder(text)
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	// fields has Word's field codes, each of which may be split over many runs.
	var fields strings.Builder
	for inField := false; ; {
		token, err := decoder.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			if err := checkElement(token, &fields); err != nil {
				return err
			}
			inField = token.Name.Local == "instrText"
		case xml.EndElement:
			inField = false
		case xml.CharData:
			if inField {
				fields.Write(token)
			}
		}
		switch {
		case err == nil:
		case !errors.Is(err, io.EOF) && ext != ".vml" && ext != ".svg":
			return errNotOffice
		case fields.Len() > 0 && regexp.MustCompile(`(?i)(^|\n)\s*DDE(AUTO)?\b`).MatchString(fields.String()):
			return errLaunches
		default:
			return nil
		}
	}
}

func checkElement(element xml.StartElement, fields *strings.Builder) error {
	attr := func(name string) string {
		for _, a := range element.Attr {
			if a.Name.Local == name {
				return strings.ToLower(a.Value)
			}
		}
		return ""
	}
	has := func(text string, words ...string) bool {
		for _, word := range words {
			if strings.Contains(text, word) {
				return true
			}
		}
		return false
	}
	switch element.Name.Local {
	case "Default", "Override":
		// An embedded workbook, such as a chart's, runs nothing until it is opened itself.
		if has(attr("ContentType"), "vbaproject", "macrosheet", "activex", "macroenabled.main", "macroenabledtemplate.main") {
			return errMacros
		}
	case "Relationship":
		kind, target := path.Base(attr("Type")), attr("Target")
		// Nearly every letter names the template that it was made from, on its author's disk.
		local := kind == "attachedtemplate" && (!has(target, ":", `\\`, "//") || regexp.MustCompile(`^(file:/*)?([a-z]:[\\/]|/users/)`).MatchString(target))
		switch {
		case has(kind, "vbaproject", "macrosheet", "activex"):
			return errMacros
		case attr("TargetMode") == "external" && !local && has(kind, "attachedtemplate", "frame", "subdocument"):
			return errFetches
		case strings.HasPrefix(target, "https://") && strings.HasSuffix(target, ".xlsx") && kind == "oleobject":
			// A chart's figures, kept in a shared workbook.
		case attr("TargetMode") == "external" && kind == "oleobject" && has(target, "http:", "https:", "mhtml:", "script:", "ms-"):
			return errFetches
		}
	case "ddeLink":
		return errLaunches
	case "hlinkClick", "hlinkHover", "hlinkMouseOver":
		if has(attr("action"), "ppaction://program", "ppaction://macro") {
			return errLaunches
		}
	case "fldChar", "fldSimple":
		fields.WriteString("\n" + attr("instr"))
	}
	return nil
}
