package check

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// What a check prints goes back to the agent whose code it ran. One with no network has no
// use for credentials, so it gets none from the places where they are usually kept.

// credentialPaths lists those places in the home folder, less any that holds a path which is needed.
func credentialPaths(needed ...string) (paths []string) {
	const usual = `.ssh .gnupg .aws .azure .kube .netrc .pgpass .npmrc .pypirc .git-credentials .docker/config.json .cargo/credentials.toml
		.config/gh .config/gcloud .claude.json .claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json`
	home, _ := os.UserHomeDir()
	for name := range strings.FieldsSeq(usual) {
		path, err := filepath.EvalSymlinks(filepath.Join(home, name))
		if err == nil && filepath.IsAbs(path) && !slices.ContainsFunc(needed, func(other string) bool { return within(path, other) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

// within reports whether a path is a folder, or lies in it.
func within(folder, path string) bool {
	name, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(name)
}

// isCredential reports whether an environment variable's name says that it is one.
func isCredential(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	// Git fails if one of its numbered settings is missing.
	return !strings.HasPrefix(name, "GIT_CONFIG_") && slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool {
		return slices.ContainsFunc([]string{"KEY", "TOKEN", "SECRET", "PASSWORD", "PASSWD", "CREDENTIALS"}, func(end string) bool { return strings.HasSuffix(word, end) })
	})
}
