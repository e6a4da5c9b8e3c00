package check

import (
	"archive/zip"
	"bytes"
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"docket/core/item"
	"docket/core/workspace"
	"docket/parsers/charset"
	"docket/parsers/doc"
)

// breaksSignature reports whether an edit changes bytes that someone signed. It does
// not verify the signature: one that was there no longer vouches for the file.
func breaksSignature(ws *workspace.Workspace, f item.FileDiff) bool {
	if f.Before == "" || f.After == "" || f.Before == f.After {
		return false
	}
	for _, ending := range []string{".sig", ".asc", ".p7s", ".minisig"} {
		if _, err := os.Lstat(ws.Folder.Abs(cmp.Or(f.From, f.Path) + ending)); err == nil {
			return true
		}
	}
	if f.BeforeSize > doc.MaxFileBytes {
		return false // It is reported as not compared.
	}
	before, err := ws.Store.ReadBlob(f.Before)
	if err != nil {
		return false // So is this.
	}
	if archive, err := zip.NewReader(bytes.NewReader(before), int64(len(before))); err == nil {
		return slices.ContainsFunc(archive.File, signsPackage) || signedMacrosChange(ws, f, archive)
	}
	if bytes.HasPrefix(before, []byte("%PDF-")) {
		// A signature's dictionary is never compressed, since it names offsets in the file itself.
		return bytes.Contains(before, []byte("/ByteRange"))
	}
	before = charset.Decode(before) // PowerShell may save its scripts as UTF-16.
	return bytes.HasPrefix(before, []byte("-----BEGIN PGP SIGNED MESSAGE-----")) || bytes.Contains(before, []byte("\n# SIG # Begin signature block"))
}

// signsPackage reports whether a part is the signature of an Office or OpenDocument file.
func signsPackage(part *zip.File) bool {
	name := strings.ToLower(part.Name)
	return strings.Contains(name, "xmlsignatures/") && path.Ext(name) == ".xml" || name == "meta-inf/documentsignatures.xml"
}

// signedMacrosChange reports whether signed macros, or their signatures, differ afterwards.
// Such a signature covers the macros alone.
func signedMacrosChange(ws *workspace.Workspace, f item.FileDiff, before *zip.Reader) bool {
	named := func(prefix string) func(*zip.File) bool {
		return func(part *zip.File) bool {
			return strings.HasPrefix(strings.ToLower(path.Base(part.Name)), prefix) && path.Ext(part.Name) == ".bin"
		}
	}
	if !slices.ContainsFunc(before.File, named("vbaprojectsignature")) {
		return false
	}
	data, _ := ws.Store.ReadBlob(f.After)
	after, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	return err != nil || slices.ContainsFunc(before.File, func(old *zip.File) bool {
		return named("vbaproject")(old) && !slices.ContainsFunc(after.File, func(part *zip.File) bool {
			return part.Name == old.Name && part.CRC32 == old.CRC32 && part.UncompressedSize64 == old.UncompressedSize64
		})
	})
}
