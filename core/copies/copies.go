package copies

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"docket/core/folder"
	"docket/core/stop"
	"docket/core/stored"
	"docket/core/workspace"
	"docket/store"
	"docket/store/fault"
)

// The folder of the store that holds copies, and the way from one of them to the workspace.
const copiesDir, storeToRoot = "copies", "../../.."

// ErrInterrupted is a copy that was given up, and of which nothing is left.
var ErrInterrupted = errors.New("interrupted while the copy was being made; nothing of it is left")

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
	// Behind are the files that both sides changed, and that are as the copy or its edit has them.
	Behind []string `json:"behind,omitempty" access:"exact"`
	// Missing is set if its folder has gone, or was left half made or half removed.
	Missing bool `json:"missing,omitempty"`
	// Modes are the files that a run made runnable, or no longer so, which no edit can hold.
	Modes []string `json:"-"`

	// paths are those of the workspace's files and the copy's, in a new one.
	paths []string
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

// A Request says what copy to make.
type Request struct {
	// Dir is a folder that is new or empty, or "" for one in the store.
	Dir string
	// From is an edit for the copy to hold.
	From string
	// Revises requires that the actor can revise that edit.
	Revises bool
}

// New makes a working copy. Its record comes first, so that whatever a kill leaves can be listed and removed.
func (s *Service) New(ctx context.Context, r Request) (_ Copy, err error) {
	c := stored.Copy{Agent: s.ws.Actor.Name, Created: s.ws.Now(), Partial: true}
	marker := workspace.CopyMarker{Workspace: s.ws.Root()}
	if r.Dir != "" {
		if c.Dir, err = s.outsideDir(r.Dir); err != nil {
			return Copy{}, err
		}
	}
	var from stored.Edit
	if err := s.ws.Update(func(tx *store.Tx) (err error) {
		if r.From != "" {
			if from, err = s.startingEdit(tx, r); err != nil {
				return err
			}
		}
		if c.ID = "c" + strconv.Itoa(tx.Next("copy")); r.Dir == "" {
			c.Dir, marker.Workspace = store.Dir+"/"+copiesDir+"/"+c.ID, storeToRoot
		}
		stored.Copies.Put(tx, c.ID, c)
		return nil
	}); err != nil {
		return Copy{}, err
	}
	defer func() {
		if err != nil {
			_ = s.discard(c, false) // It can still be removed by its id.
		}
	}()
	marker.ID, marker.Root = c.ID, s.copyDir(c)
	if err = os.MkdirAll(marker.Root, 0o777); err == nil {
		err = marker.Write()
	}
	if err == nil && r.Dir == "" {
		err = stopGitSearch(filepath.Dir(marker.Root))
	}
	w := workingCopy{Copy: c}
	if err == nil {
		w.root, err = workspace.RealDir(marker.Root)
	}
	if err != nil {
		return Copy{}, err
	}
	f, err := s.fill(ctx, w)
	if err == nil && r.From != "" {
		err = s.apply(f, from)
	}
	if err != nil {
		return Copy{}, err
	}
	fault.Point("copy-filled")
	f.shown.paths = pathsOf(hashesOf(f.state), f.files)
	return f.shown, s.save(f, "copy")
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
			list.Copies[i].Unstaged, err = s.unstaged(w)
		}
	}
	return list, err
}
