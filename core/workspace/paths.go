package workspace

import (
	"os"

	"golang.org/x/text/unicode/norm"

	"docket/core/folder"
	"docket/core/stored"
	"docket/store"
)

// Resolve is Folder.Resolve. A file that is not on the disk, as when a waiting edit is to make
// it or it has been removed, has its accents spelled as the store has them.
func (ws *Workspace) Resolve(from, typed string) (string, error) {
	name, err := ws.Folder.Resolve(from, typed)
	if err != nil || !folder.Accented(name) {
		return name, err
	}
	if _, err := os.Lstat(ws.Folder.Abs(name)); err == nil {
		return name, nil
	}
	err = ws.View(func(tx *store.Tx) error {
		for _, spelling := range []string{name, ws.Folder.Spelling(norm.NFC.String(name)), ws.Folder.Spelling(norm.NFD.String(name))} {
			for range stored.Versions.Scan(tx, store.Key(spelling, "")) {
				name = spelling
				return nil
			}
		}
		return nil
	})
	return name, err
}
