package access

import (
	"bytes"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/folder"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/withhold"
	"docket/parsers"
	"docket/store"
)

// Denies reports whether a path is kept from the actor altogether: the settings deny it, or
// it is sensitive and they do not allow it. The file need not exist. A name that has been masked stays denied.
func (f Filter) Denies(path string) bool {
	return f.ListsAsDenied(path) || f.forAgent && path == withhold.Mark || f.guards(path) && (f.Sensitive(path) || f.isOthersExport(path))
}

// DeniesScanned is Denies for a file that a scan has just found. It opens only the few whose name and type leave a doubt.
func (f Filter) DeniesScanned(file tree.File) bool {
	if file.MIME == "application/zip" || slices.Contains(certificateEndings, strings.ToLower(path.Ext(file.Path))) {
		return f.Denies(file.Path)
	}
	return f.ListsAsDenied(file.Path) || (file.MIME == parsers.PrivateKeyMIME || namesSecret(file.Path)) && f.guards(file.Path)
}

// guards reports whether a file at a path is denied if it is sensitive.
func (f Filter) guards(path string) bool {
	return f.forAgent && path != "" && !config.AnyMatches(f.Read.Allow, path)
}

// Sensitive reports whether a path is ignored, or is plainly that of a secret.
func (f Filter) Sensitive(path string) bool { return f.isSecret(path) || f.ignores.Has(path) }

func (f Filter) isSecret(name string) bool {
	const longestChain = 64 << 10
	ending := strings.ToLower(path.Ext(name))
	if namesSecret(name) {
		// Keynote's decks have this ending too.
		return ending != ".key" || !bytes.HasPrefix(f.start(name, 4), []byte("PK\x03\x04"))
	}
	if slices.Contains(certificateEndings, ending) && bytes.Contains(f.start(name, longestChain), []byte("PRIVATE KEY-----")) {
		return true
	}
	return parsers.MIME(name, f.start(name, 1024)) == parsers.PrivateKeyMIME
}

// isOthersExport reports whether a file is an export that the actor did not put there. It has all that its maker could see.
func (f Filter) isOthersExport(name string) (others bool) {
	// An export is a zip whose first entry, with its name at this offset, is the report.
	const offset, entry = 30, "report.html"
	if f.seesAllAgents() {
		return false
	}
	if start := f.start(name, offset+len(entry)); !bytes.HasPrefix(start, []byte("PK")) || !bytes.HasSuffix(start, []byte(entry)) {
		return false
	}
	hash, _ := f.Workspace.Folder.QuickHash(name)
	others = true
	_ = f.Workspace.View(func(tx *store.Tx) error { // A store that cannot be read vouches for none.
		own, _ := stored.Outputs.Get(tx, store.Key(name, f.Workspace.Actor.Name))
		others = own != hash
		return nil
	})
	return others
}

// start returns a file's first bytes, or none if it cannot be read: then it cannot be given out either.
func (f Filter) start(name string, length int) []byte {
	if info, err := os.Lstat(f.Workspace.Folder.Abs(name)); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := f.Workspace.Folder.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, int64(length)))
	return data
}

var (
	secretNames = []string{
		".envrc", ".netrc", "_netrc", ".pgpass", ".pypirc", ".npmrc", ".git-credentials", ".htpasswd",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk",
	}
	secretEndings = []string{".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx"}
	// A certificate is public, but is often kept in one file with its key.
	certificateEndings = []string{".crt", ".cer", ".cert"}
	backupEndings      = []string{"~", ".bak", ".backup", ".old", ".orig", ".save", ".swp"}
	secretFolders      = []string{"/.ssh/", "/.gnupg/", "/.aws/"}
)

// namesSecret reports whether a file's name alone says that it holds passwords or keys.
func namesSecret(name string) bool {
	name = strings.ToLower(name)
	base := path.Base(name)
	for _, ending := range backupEndings {
		base = strings.TrimSuffix(base, ending)
	}
	variant := len(base) > 4 && strings.HasPrefix(base, ".env") && strings.ContainsRune(".-_", rune(base[4]))
	return variant || slices.Contains(secretNames, base) || slices.Contains(secretEndings, path.Ext(base)) ||
		slices.ContainsFunc(secretFolders, func(dir string) bool { return strings.HasPrefix(name, dir[1:]) || strings.Contains(name, dir) })
}

// denial refuses a path that is denied, and says why.
func (f Filter) denial(path string) *stop.Stop {
	const remedy = ". A person can add it to allow, under [read] in " + config.File
	why := " by this workspace's read policy"
	switch {
	case f.ListsAsDenied(path) || folder.Reserved(path):
	case f.isSecret(path):
		why = ", since it looks like a secret" + remedy
	case f.isOthersExport(path):
		why = ", since it is an export that someone else made" + remedy
	case f.ignores.Has(path):
		why = ", since it is ignored" + remedy
	}
	return stop.Refuse(path+" is kept from agents"+why, stop.NewOption("files", "see the files that you may read", stop.Action{Do: stop.Files}))
}
