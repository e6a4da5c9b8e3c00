package access

import (
	"os"
	"path"
	"slices"
	"strings"

	"docket/core/config"
	"docket/core/folder"
	"docket/core/stop"
	"docket/core/tree"
	"docket/core/withhold"
	"docket/parsers"
)

// Denies reports whether a path is kept from the actor altogether: the settings deny it, or
// it is sensitive and they do not allow it. The file need not exist. A name that has been masked stays denied.
func (f Filter) Denies(path string) bool {
	return f.ListsAsDenied(path) || f.forAgent && path == withhold.Mark || f.guards(path) && f.Sensitive(path)
}

// DeniesScanned is Denies for a file that a scan has just found. It reads nothing.
func (f Filter) DeniesScanned(file tree.File) bool {
	return f.ListsAsDenied(file.Path) || (file.MIME == parsers.PrivateKeyMIME || namesSecret(file.Path)) && f.guards(file.Path)
}

// guards reports whether a file at a path is denied if it is sensitive.
func (f Filter) guards(path string) bool {
	return f.forAgent && path != "" && !config.AnyMatches(f.Read.Allow, path)
}

// Sensitive reports whether a path is ignored, or is plainly that of a secret.
func (f Filter) Sensitive(path string) bool { return f.isSecret(path) || f.ignores.Has(path) }

func (f Filter) isSecret(path string) bool {
	if namesSecret(path) {
		return true
	}
	if info, err := os.Lstat(f.Workspace.Folder.Abs(f.Workspace.Folder.Spelling(path))); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := f.Workspace.Folder.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := parsers.Head(file) // What cannot be read cannot be given out.
	return parsers.MIME(path, head) == parsers.PrivateKeyMIME
}

var (
	secretNames = []string{
		".envrc", ".netrc", "_netrc", ".pgpass", ".pypirc", ".npmrc", ".git-credentials", ".htpasswd",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk",
	}
	secretEndings = []string{".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx"}
	secretFolders = []string{"/.ssh/", "/.gnupg/", "/.aws/"}
)

// namesSecret reports whether a file's name alone says that it holds passwords or keys.
func namesSecret(name string) bool {
	name = strings.ToLower(name)
	base := path.Base(name)
	return strings.HasPrefix(base, ".env.") || slices.Contains(secretNames, base) || slices.Contains(secretEndings, path.Ext(base)) ||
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
	case f.ignores.Has(path):
		why = ", since it is ignored" + remedy
	}
	return stop.Refuse(path+" is kept from agents"+why, stop.NewOption("files", "see the files that you may read", stop.Action{Do: stop.Files}))
}
