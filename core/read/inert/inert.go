// Package inert says whether a file can be handed to the application that its name
// calls for without anything in it being run. Whatever it does not know, it refuses.
package inert

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Extension returns the extension under which a file is safe to open: its own, or
// ".txt" for text that its own would have run. The error says why there is none,
// in words that follow "because".
func Extension(name string, data []byte) (string, error) {
	ext := strings.ToLower(path.Ext(name))
	sniffed := http.DetectContentType(data)
	switch wanted := map[string]string{".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".pdf": "application/pdf"}[ext]; {
	case slices.Contains([]string{".xlsx", ".xltx", ".docx", ".dotx", ".pptx", ".potx"}, ext):
		return ext, checkOffice(data)
	case ext == ".ppsx":
		return ".pptx", checkOffice(data) // Under its own name it would start the show.
	case slices.Contains([]string{".xlsm", ".xltm", ".xlam", ".xlsb", ".xls", ".docm", ".dotm", ".doc", ".pptm", ".ppsm", ".potm", ".ppt"}, ext):
		return "", errors.New("a file of its kind can hold macros")
	case wanted != "" && sniffed != wanted:
		return "", fmt.Errorf("its content is not that of a %s file", ext)
	case ext == ".pdf":
		return ext, checkPDF(data)
	case wanted != "":
		return ext, nil
	}
	return textExtension(ext, data)
}

func textExtension(ext string, data []byte) (string, error) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if !strings.HasPrefix(http.DetectContentType(text), "text/") || bytes.IndexByte(text, 0) >= 0 {
		return "", errors.New("Docket cannot tell that a file of its kind runs nothing") //nolint:staticcheck // It opens with a name.
	}
	// Some desktops choose the application by content, whatever the name.
	if regexp.MustCompile(`(?i)\A\s*(#!|\{\\rtf|<[a-z!?])|<(html|head|body|title|script|style|table|svg|a href)\b|\[desktop entry]`).Match(text) && !json.Valid(text) {
		return "", errors.New("it could be taken for a script or a web page, and run")
	}
	if (ext == ".csv" || ext == ".tsv") && !hasFormula(text) {
		return ext, nil
	}
	return ".txt", nil
}

// hasFormula reports whether a spreadsheet could take a cell of delimited text for a
// formula, whichever delimiter it went by.
func hasFormula(text []byte) bool {
	if len(text) >= 4 && strings.EqualFold(string(text[:4]), "sep=") || bytes.HasPrefix(text, []byte("ID;")) {
		return true // Any character could be the delimiter, or Excel reads it as SYLK.
	}
	for cell := range bytes.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;\t\r\n", r) }) {
		cell = bytes.Trim(cell, `" `)
		first, size := utf8.DecodeRune(cell)
		if strings.ContainsRune("=@＝＠", first) || strings.ContainsRune("+-＋－", first) && bytes.ContainsAny(cell[size:], "(|!") {
			return true
		}
	}
	return false
}
