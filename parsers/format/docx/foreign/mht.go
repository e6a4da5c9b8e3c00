package foreign

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"strings"
)

// readMHT reads the first web page of an archive. The rest of it counts as markup.
func readMHT(data []byte) (Body, error) {
	message, err := mail.ReadMessage(bytes.NewReader(data))
	if err != nil {
		return Body{}, fmt.Errorf("its web archive cannot be read: %w", err)
	}
	header := textproto.MIMEHeader(message.Header)
	mediaType, parameters, _ := mime.ParseMediaType(header.Get("Content-Type")) // With no type, it is one page.
	if !strings.HasPrefix(mediaType, "multipart/") {
		return readPage(header, message.Body)
	}
	var body Body
	found, parts := false, multipart.NewReader(message.Body, parameters["boundary"])
	for {
		part, err := parts.NextRawPart()
		switch {
		case errors.Is(err, io.EOF) && found:
			return body, nil
		case err != nil:
			return Body{}, fmt.Errorf("its web archive has no page that can be read: %w", err)
		case !found && strings.HasPrefix(strings.ToLower(part.Header.Get("Content-Type")), "text/html"):
			page, err := readPage(part.Header, part)
			if err != nil {
				return Body{}, err
			}
			found, body.Blocks, body.Markup = true, page.Blocks, append(body.Markup, page.Markup...)
		default:
			other, err := io.ReadAll(part)
			if err != nil {
				return Body{}, fmt.Errorf("its web archive cannot be read: %w", err)
			}
			body.Markup = append(fmt.Append(body.Markup, part.Header), other...)
		}
	}
}

func readPage(header textproto.MIMEHeader, content io.Reader) (Body, error) {
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "base64":
		content = base64.NewDecoder(base64.StdEncoding, content)
	case "quoted-printable":
		content = quotedprintable.NewReader(content)
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return Body{}, fmt.Errorf("the page in its web archive cannot be read: %w", err)
	}
	return readHTML(data, header.Get("Content-Type"))
}
