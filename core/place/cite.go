package place

import "docket/store"

// Cite spells a citation.
func Cite(path string, hash store.Hash, locator string) string {
	return Place{Path: path, Hash: hash.Short(), Locator: locator}.String()
}

// WholeCite spells a citation with its whole hash, for the log.
func WholeCite(path string, hash store.Hash, locator string) string {
	return Place{Path: path, Hash: string(hash), Locator: locator}.String()
}

// ParseCite reads a citation that Docket itself spelled.
func ParseCite(cite string) Place {
	p, _ := Parse(cite, func(string, bool) bool { return false })
	return p
}

// Name names a place in a sentence.
func Name(path, locator string) string {
	if locator == "" {
		return path
	}
	return locator + " in " + path
}

// An Error is about a place in one version of a file.
type Error struct {
	// Cite names that version.
	Cite string
	Err  error
}

func (e *Error) Error() string { return e.Cite + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }
