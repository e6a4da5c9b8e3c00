package copies

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"docket/core/access"
	"docket/core/folder"
	"docket/core/phrase"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/tree"
	"docket/core/workspace"
	"docket/store"
)

// A Copy is a private working copy of the workspace.
type Copy struct {
	ID      string      `json:"id"`
	Dir     string      `json:"dir"`
	State   stored.Hash `json:"state"`
	Agent   string      `json:"agent"`
	Created time.Time   `json:"created"`
	Edit    string      `json:"edit,omitempty"`
	// Unstaged are the files whose changes exist nowhere else.
	Unstaged []string `json:"unstaged" access:"exact"`
	// Withheld are the files that were left out for what they hold. Denied ones are not named.
	Withheld []string `json:"withheld,omitempty" access:"exact"`
	// Behind are the files that a refresh left alone, since both sides changed them.
	Behind []string `json:"behind,omitempty" access:"exact"`
	// Missing is set if its folder has gone.
	Missing bool `json:"missing,omitempty"`
}

// A CopyList is working copies, oldest first.
type CopyList struct {
	Copies []Copy `json:"copies"`
}

func (s *Service) copyDir(c stored.Copy) string {
	if filepath.IsAbs(c.Dir) {
		return c.Dir
	}
	return s.ws.Folder.Abs(c.Dir)
}

func (s *Service) shownCopy(c stored.Copy) Copy {
	return Copy{ID: c.ID, Dir: s.copyDir(c), State: c.State, Agent: c.Agent, Created: c.Created, Edit: c.Edit, Unstaged: []string{}}
}

// New makes a working copy in a folder that is new or empty, or for "" in the store.
func (s *Service) New(dir string) (Copy, error) {
	c := stored.Copy{Agent: s.ws.Actor.Name, Created: s.ws.Now()}
	if dir != "" {
		var err error
		if c.Dir, err = s.outsideDir(dir); err != nil {
			return Copy{}, err
		}
	}
	if err := s.ws.Update(func(tx *store.Tx) error {
		c.ID = "c" + strconv.Itoa(tx.Next("copy"))
		return nil
	}); err != nil {
		return Copy{}, err
	}
	link := workspace.CopyMarker{ID: c.ID, Workspace: s.ws.Root()}
	if dir == "" {
		c.Dir, link.Workspace = store.Dir+"/copies/"+c.ID, "../../.."
	}
	root := s.copyDir(c)
	data, err := json.Marshal(link)
	if err = cmp.Or(err, os.MkdirAll(root, 0o777)); err == nil {
		err = os.WriteFile(filepath.Join(root, workspace.CopyMarkerFile), append(data, '\n'), 0o666)
	}
	if err == nil && dir == "" {
		err = stopGitSearch(filepath.Dir(root))
	}
	var made Copy
	if err == nil {
		made, err = s.bringUpToDate(workingCopy{Copy: c, root: root}, "copy")
	}
	if err != nil {
		workspace.RemoveTree(root)
	}
	return made, err
}

// stopGitSearch stops the search for a repository at the folder that holds the store's copies. Past it,
// git would reset or stash the workspace's own files, and ripgrep would obey the store's .gitignore.
func stopGitSearch(dir string) error {
	return os.WriteFile(filepath.Join(dir, ".git"), []byte("gitdir: a Docket copy has no repository\n"), 0o666)
}

func (s *Service) outsideDir(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if _, err := s.ws.Folder.Resolve(s.ws.Root(), dir); !errors.Is(err, folder.ErrOutside) {
		return "", stop.Errorf(stop.CodeBadPath, "%s is inside the workspace, where a copy would count among its files. Name a folder outside it, or none", dir)
	}
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", stop.Errorf(stop.CodeInvalid, "%s is not an empty folder. Name a new one, or none", dir)
	}
	return dir, nil
}

// Refresh brings a copy's files up to date, but for those that were changed in it.
// An id of "" is the copy that the caller is in.
func (s *Service) Refresh(id string) (Copy, error) {
	w, err := s.openCopy(id)
	if err != nil {
		return Copy{}, err
	}
	return s.bringUpToDate(w, "refresh")
}

func (s *Service) bringUpToDate(w workingCopy, act string) (Copy, error) {
	filter, err := access.For(s.ws)
	if err != nil {
		return Copy{}, err
	}
	state, err := s.ws.Scan()
	if err != nil {
		return Copy{}, err
	}
	w.State = state.ID()
	shown := s.shownCopy(w.Copy)
	now := hashesOf(state)
	// apart are the files in which the manifest differs from the state.
	var apart []tree.File
	for _, path := range pathsOf(now, w.bases) {
		base, wanted := w.bases[path], now[path]
		if wanted.Hash != "" && !filter.Denies(path) {
			if wanted.Hash, err = s.keepAs(wanted); err != nil {
				return Copy{}, err
			}
		}
		switch kinds, err := filter.Withheld(stored.Version{Path: path, Hash: wanted.Hash}); {
		case err != nil:
			return Copy{}, err
		case len(kinds) > 0:
			if wanted = (tree.File{}); !filter.Denies(path) {
				shown.Withheld = append(shown.Withheld, path)
			}
		}
		switch held := w.held(path); {
		case held == wanted.Hash:
		// Work that has had its approval gives way to what the reviewer made of it.
		case held != base.Hash && (w.edit.Status != stored.Approved || !w.gave(path, held)):
			if wanted.Hash != base.Hash {
				shown.Behind = append(shown.Behind, path)
			}
			wanted = base
		default:
			if err := s.replaceIn(w.root, path, wanted.Hash); err != nil {
				return Copy{}, fmt.Errorf("copy %s: %w", path, err)
			}
		}
		if wanted.Path = path; wanted.Hash != now[path].Hash {
			apart = append(apart, wanted)
		}
	}
	manifest := state.With(apart)
	w.Manifest = manifest.ID()
	if w.edit.Status == stored.Approved {
		w.Edit = ""
	}
	return shown, s.ws.Update(func(tx *store.Tx) error {
		state.Save(tx)
		manifest.Save(tx)
		for file := range manifest.Files() {
			s.ws.NoteVersion(tx, file.Path, file.Hash)
		}
		stored.Copies.Put(tx, w.ID, w.Copy)
		s.ws.Record(tx, stored.Event{Kind: act, Text: w.ID, State: w.State})
		return nil
	})
}

// keepAs stores a scanned file's bytes, and returns their hash: another, if the file has just been saved.
func (s *Service) keepAs(file tree.File) (stored.Hash, error) {
	if s.ws.Store.ClaimBlob(file.Hash) {
		return file.Hash, nil
	}
	hash, err := s.ws.StoreFile(file.Path)
	if stop.CodeOf(err) == stop.CodeNotFound {
		return "", nil
	}
	return hash, err
}

// replaceIn gives a copy's file a version, or none. It follows no link out of the copy.
func (s *Service) replaceIn(root, path string, hash stored.Hash) error {
	if resolved, err := folder.At(root).Resolve(root, path); err != nil || resolved != path {
		return cmp.Or(err, errors.New("in the copy, it goes through a link"))
	}
	target := filepath.Join(root, path)
	if err := os.Remove(target); hash == "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return s.ws.CloneBlob(hash, target, s.ws.Folder.Mode(path))
}

// List lists the working copies: for an agent, its own.
func (s *Service) List() (CopyList, error) {
	list := CopyList{Copies: []Copy{}}
	err := s.ws.View(func(tx *store.Tx) error {
		for n := range tx.Count("copy") {
			if c, ok := stored.Copies.Get(tx, "c"+strconv.Itoa(n+1)); ok && (s.ws.Actor.Reviewer || c.Agent == s.ws.Actor.Name) {
				list.Copies = append(list.Copies, s.shownCopy(c))
			}
		}
		return nil
	})
	for i := 0; i < len(list.Copies) && err == nil; i++ {
		var w workingCopy
		if w, err = s.openCopy(list.Copies[i].ID); errors.Is(err, errCopyGone) {
			list.Copies[i].Missing, err = true, nil
		} else if err == nil {
			list.Copies[i].Unstaged, err = w.unstaged()
		}
	}
	return list, err
}

// Remove deletes a copy, unless it holds work that exists nowhere else.
func (s *Service) Remove(id string) (Copy, error) {
	w, err := s.openCopy(id)
	shown := s.shownCopy(w.Copy)
	if shown.Missing = errors.Is(err, errCopyGone); err == nil {
		shown.Unstaged, err = w.unstaged()
	}
	if err != nil && !shown.Missing {
		return shown, err
	}
	if n := len(shown.Unstaged); n > 0 {
		stopped := stop.Refuse(fmt.Sprintf("%s is kept, since it has work that is not staged, in %s: %s. Stage that, or delete it yourself", w.ID, phrase.Plural(n, "file"), strings.Join(shown.Unstaged[:min(n, 5)], ", ")),
			stop.NewOption("list", "see where the copy is", stop.Action{Do: stop.ListCopies}))
		stopped.Answer = &shown
		return shown, stopped
	}
	if !shown.Missing {
		workspace.RemoveTree(w.root)
	}
	return shown, s.ws.Update(func(tx *store.Tx) error {
		stored.Copies.Delete(tx, w.ID)
		s.ws.Record(tx, stored.Event{Kind: "remove-copy", Text: w.ID})
		return nil
	})
}
