package sealed_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"docket/core/audit/sealed"
	"docket/store"
)

const oddName = "after/two\nlines.txt"

func seal(t *testing.T) []byte {
	t.Helper()
	var out bytes.Buffer
	w := sealed.NewWriter(&out, time.Date(2026, 1, 2, 3, 4, 0, 0, time.UTC))
	for _, name := range []string{"record.json", oddName} {
		if err := w.Add(name, func(entry io.Writer) error {
			_, err := io.WriteString(entry, "content of "+name)
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	if hash, err := w.Close(); err != nil || hash != store.Sum(out.Bytes()) {
		t.Fatalf("it gave the hash %s, %v", hash, err)
	}
	return out.Bytes()
}

func open(data []byte) (*sealed.Archive, error) {
	return sealed.Open(bytes.NewReader(data), int64(len(data)))
}

func TestWhatIsSealedOpensWithNoProblem(t *testing.T) {
	archive, err := open(seal(t))
	if err != nil || len(archive.Problems) > 0 {
		t.Fatalf("it gave %+v, %v", archive, err)
	}
	if content, err := archive.Read(oddName); err != nil || string(content) != "content of "+oddName {
		t.Errorf("it holds %q, %v", content, err)
	}
}

func TestNoByteCanChangeUnnoticed(t *testing.T) {
	data := seal(t)
	for i := range data {
		changed := slices.Clone(data)
		changed[i] ^= 1
		if archive, err := open(changed); err == nil && len(archive.Problems) == 0 {
			t.Errorf("a change to byte %d passed", i)
		}
	}
}

func TestAZipThatWasPackedAgainSaysWhatDiffers(t *testing.T) {
	data := seal(t)
	original, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for want, c := range map[string]struct{ drop, add string }{
		"record.json is missing":       {drop: "record.json"},
		"extra has been added":         {add: "extra"},
		"record.json has been changed": {drop: "record.json", add: "record.json"},
		"record.json is there twice":   {add: "record.json"},
	} {
		var out bytes.Buffer
		repacked := zip.NewWriter(&out)
		for _, file := range original.File {
			if file.Name != c.drop {
				err = errors.Join(err, repacked.Copy(file))
			}
		}
		if c.add != "" {
			_, err = repacked.Create(c.add)
		}
		if err = errors.Join(err, repacked.Close()); err != nil {
			t.Fatal(err)
		}
		if archive, err := open(out.Bytes()); err != nil || !slices.Contains(archive.Problems, want) {
			t.Errorf("%s: it gave %+v, %v", want, archive, err)
		}
	}
}

func TestAnyOtherFileIsNotAnExport(t *testing.T) {
	if _, err := open([]byte("plain words")); !errors.Is(err, sealed.ErrNotSealed) {
		t.Errorf("it gave %v", err)
	}
}
