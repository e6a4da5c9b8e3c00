package edit

import (
	"slices"
	"strings"

	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/parsers"
	"docket/parsers/charset"
	"docket/parsers/doc"
)

// textOf reads a version whose bytes are not simply its text in UTF-8, and reports false for any other.
func textOf(ws *workspace.Workspace, v stored.Version) (charset.Reading, bool, error) {
	settings, err := ws.Config()
	if size, kept := ws.Store.BlobSize(v.Hash); err != nil || !kept || size > doc.MaxFileBytes || !parsers.IsPlainText(v.Path) {
		return charset.Reading{}, false, err
	}
	data, err := ws.Store.ReadBlob(v.Hash)
	if err != nil {
		return charset.Reading{}, false, err
	}
	reading, failure := charset.Read(data, settings.Encodings.Of(v.Path))
	return reading, failure == nil && (reading.Invalid || reading.Encoding != charset.Encoding{Name: charset.UTF8}), nil
}

// StagedText returns what an edit would write to a file, as UTF-8 for a person to edit and give to Amend.
func (s *Service) StagedText(f stored.FileChange) ([]byte, error) {
	file, err := s.ws.Parse(f.Result())
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		return nil, stop.Errorf(stop.CodeInvalid, "%s is removed by this edit, so there is nothing to amend", f.Path)
	case !slices.Contains([]string{"text", "csv", "tsv", "ipynb"}, file.Format):
		return nil, stop.Errorf(stop.CodeInvalid, "only text can be amended, and %s is not. Comment on it and send it back, or leave a change out", f.Path)
	}
	if reading, isText, err := textOf(s.ws, f.Result()); isText || err != nil {
		return []byte(reading.Exact()), err
	}
	return s.ws.Store.ReadBlob(f.After)
}

// inEncodingOf stores a file's new content in the encoding, and with the mark, of one of its versions.
func inEncodingOf(ws *workspace.Workspace, v stored.Version, content []byte) ([]byte, error) {
	held, isText, err := textOf(ws, v)
	if err != nil || !isText {
		return content, err
	}
	given, failure := charset.Read(content, "")
	switch plain := (charset.Encoding{Name: charset.UTF8}); {
	case failure != nil:
		return content, nil //nolint:nilerr // It is no text, and has no encoding to change.
	case given.Invalid && given.Encoding.Name == held.Encoding.Name:
		return held.Encoding.Encode(given.Text)
	case given.Invalid && !given.Encoding.BOM && !held.Encoding.BOM:
		return content, nil // It is in the file's encoding already.
	case given.Invalid:
		return nil, stop.Errorf(stop.CodeInvalid, "the new content of %s is not valid %s, so it cannot be stored as %s", v.Path, given.Encoding.Name, held.Encoding)
	case held.Encoding == plain && !charset.HasEscapedBytes(string(charset.Decode(content))):
		return charset.Decode(content), nil // No byte of the unknown encoding is left to mix with.
	}
	return encodeLike(v.Path, held, string(charset.Decode(content)))
}

func encodeLike(path string, like charset.Reading, text string) (data []byte, err error) {
	if text, err = like.Typed()(text); err == nil {
		data, err = like.Encoding.Encode(text)
	}
	if err != nil {
		return nil, stop.Errorf(stop.CodeInvalid, "%s: %w", path, err)
	}
	return data, nil
}

// encoded turns a put of text into one of bytes, in the encoding and with the mark that its file has.
// A text that starts with a mark of its own stays as it is.
func (c *changeSet) encoded(put Put, f stored.FileChange) (Put, error) {
	if put.Content == nil || put.Base64 != nil || strings.HasPrefix(*put.Content, "\ufeff") || !parsers.IsPlainText(f.Path) {
		return put, nil
	}
	data, err := []byte(*put.Content), error(nil)
	if f.Before != "" {
		data, err = inEncodingOf(c.snapshot.Workspace, stored.Version{Path: f.Path, Hash: f.Before}, data)
	} else if named := c.snapshot.Config.Encodings.Of(f.Path); named != "" {
		empty, _ := charset.Read(nil, named) // No bytes are text in any encoding.
		data, err = encodeLike(f.Path, empty, *put.Content)
	}
	put.Content, put.Base64 = nil, &data
	return put, err
}
