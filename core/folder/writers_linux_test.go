package folder_test

import (
	"errors"
	"os"
	"testing"

	"docket/core/folder"
)

func openToWrite(t *testing.T, f *folder.Folder, name string) *os.File {
	t.Helper()
	file, err := os.OpenFile(f.Abs(name), os.O_WRONLY, 0)
	check(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestAFileThatIsOpenForWritingIsNeitherReplacedNorRemoved(t *testing.T) {
	folder.WithoutPatience(t)
	for _, s := range singles[:2] {
		f, plan, b := s.plan(t)
		openToWrite(t, f, "a.txt")
		if err := apply(f, plan, b); !errors.Is(err, folder.ErrHeldOpen) {
			t.Errorf("%s: %v", s.name, err)
		}
		holds(t, f, files{"a.txt": "old"})
	}
}

func TestAReaderHoldsNothingUp(t *testing.T) {
	f, plan, b := singles[0].plan(t)
	reader, err := os.Open(f.Abs("a.txt"))
	check(t, err)
	defer reader.Close()
	check(t, apply(f, plan, b))
	holds(t, f, files{"a.txt": "new"})
}

func TestAWriterThatOpensInTheLastInstantWritesToTheFileThatStays(t *testing.T) {
	folder.WithoutPatience(t)
	f, plan, b := singles[0].plan(t)
	var writer *os.File
	atPoint(t, map[string]func(){"exchange-ready": func() { writer = openToWrite(t, f, "a.txt") }})
	if _, moved := errors.AsType[*folder.MovedError](apply(f, plan, b)); !moved {
		t.Error("it was replaced under the writer")
	}
	_, err := writer.WriteString("much later")
	check(t, err)
	holds(t, f, files{"a.txt": "much later"})
}
