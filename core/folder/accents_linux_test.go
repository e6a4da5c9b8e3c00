package folder_test

import (
	"errors"
	"os"
	"testing"

	"golang.org/x/text/unicode/norm"

	"docket/core/folder"
	"docket/store"
)

var composed, apart = norm.NFC.String, norm.NFD.String

func TestAPathFindsItsFileHoweverEitherSpellsItsAccents(t *testing.T) {
	for _, onDisk := range []string{apart("Année/Übersicht.txt"), composed("Année/Übersicht.txt"), apart("회의/メモが.md"), apart("é") + composed("é/ñ") + apart("ñ")} {
		f := newFolder(t, files{onDisk: "text"})
		for _, typed := range []string{composed(onDisk), apart(onDisk), f.Abs(composed(onDisk))} {
			if got, err := f.Resolve(f.Root(), typed); got != onDisk {
				t.Errorf("%+q is %+q (%v), want %+q", typed, got, err, onDisk)
			}
		}
		for _, stored := range []string{composed(onDisk), apart(onDisk)} {
			if hash, err := f.Hash(stored); hash != store.Sum([]byte("text")) {
				t.Errorf("%+q has the hash %q (%v)", stored, hash, err)
			}
		}
	}
}

func TestTwinsThatAreThereAlreadyEachStandForThemselves(t *testing.T) {
	f := newFolder(t, files{composed("é"): "", apart("é"): ""})
	for _, name := range []string{composed("é"), apart("é")} {
		if got := f.Spelling(name); got != name {
			t.Errorf("%+q is %+q", name, got)
		}
	}
}

func TestALinkIsFollowedUnderEitherSpelling(t *testing.T) {
	f := newFolder(t, nil)
	check(t, os.Symlink(t.TempDir(), f.Abs(apart("clés"))))
	if name, err := f.Resolve(f.Root(), composed("clés/a")); !errors.Is(err, folder.ErrOutside) {
		t.Errorf("got %q, %v", name, err)
	}
}

func TestTheRootMayBeTypedInEitherSpelling(t *testing.T) {
	above := newFolder(t, files{apart("Société/a"): ""})
	f := folder.At(above.Abs(apart("Société")))
	if name, err := f.Resolve(f.Root(), above.Abs(composed("Société/a"))); name != "a" {
		t.Errorf("got %q, %v", name, err)
	}
}

func TestAPlanMakesNoTwinOfAFileOrFolder(t *testing.T) {
	f, b := newFolder(t, files{apart("Été/thé"): "old"}), blobs{}
	plan, err := f.Plan([]folder.Write{
		{Path: composed("Été/thé"), Before: b.add("old"), After: b.add("new")}, {Path: composed("Été/b"), After: b.add("b")},
		{Path: composed("Noël/c"), After: b.add("c")}, {Path: apart("Noël/sub/d"), After: b.add("d")},
	})
	check(t, errors.Join(err, apply(f, plan, b)))
	holds(t, f, files{
		apart("Été/"): "", apart("Été/thé"): "new", apart("Été/b"): "b",
		composed("Noël/"): "", composed("Noël/c"): "c", composed("Noël/sub/"): "", composed("Noël/sub/d"): "d",
	})
}
