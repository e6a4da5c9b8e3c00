//go:build linux

package endtoend_test

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// capped runs docket with at most 1.5 GB of memory and a minute of CPU.
func (w *workspace) capped(want int, args ...string) string {
	w.t.Helper()
	command := exec.Command("sh", append([]string{"-c", `ulimit -d 1500000 && ulimit -t 60 && exec docket "$@"`, "sh"}, args...)...)
	command.Dir = w.dir
	code, output := try(command)
	if code != want {
		w.t.Fatalf("%v gave exit %d, want %d:\n%.2000s", args, code, want, output)
	}
	return output
}

// wordFile has a body made of a piece, so many times over.
func wordFile(t *testing.T, piece string, times int) string {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	const relationships = "http://schemas.openxmlformats.org/package/2006/relationships"
	for _, part := range [][2]string{
		{"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`},
		{"_rels/.rels", `<Relationships xmlns="` + relationships + `"><Relationship Id="r" Target="word/document.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>`},
		{"word/document.xml", `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`},
	} {
		w, err := archive.Create(part[0])
		if err == nil {
			_, err = io.WriteString(w, part[1])
		}
		for i := 0; i < times && err == nil && part[0] == "word/document.xml"; i++ {
			_, err = io.WriteString(w, piece)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestPastEachLimitUnderACap(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector needs more memory than the cap")
	}
	t.Parallel()
	w := newWorkspace(t, nil)
	huge := w.outside(strings.Repeat("a line of text\n", 1<<16))
	w.check(os.Truncate(huge, 512<<20+1))
	for name, past := range map[string][2]string{
		"huge.txt":  {huge, "512 MiB"},
		"bomb.docx": {w.outside(wordFile(t, strings.Repeat(" ", 1<<20), 2049)), "2 GiB"},
		"deep.docx": {w.outside(wordFile(t, "<w:sdt><w:sdtContent>", 100_000)), "256 levels"},
		"cells.csv": {w.outside(strings.Repeat(strings.Repeat("1,", 999)+"1\n", 20_001)), "20 million cells"},
	} {
		// It is stored as opaque bytes. The checks could not finish, so its approval needs a reason.
		staged := answer{t, w.capped(3, "stage", "-m", name, "--put", name+"="+past[0], "--json")}.has("files.0.format", "opaque")
		contains(t, staged.field("files.0.warning"), past[1])
		w.capped(0, "approve", staged.field("id"), "--reviewer", "rita", "--override", "I know the file")
		w.check(os.Remove(w.path(name)))
	}

	w.run(0, "gate", "init")
	large := `"` + strings.Repeat("x", 16<<20) + `"`
	contains(t, w.capped(3, "gate", "check", "tool", "--args", "@"+w.outside(`{"a":`+large+"}")), "16 MiB")
	contains(t, w.capped(1, "stage", "--spec", w.outside(`{"summary":`+large+`,"put":[{"path":"a","content":"a"}]}`)), "1 MiB")
	w.write("line.txt", large)
	if output := w.capped(0, "read", "line.txt", "--json"); len(output) > 42_000 {
		t.Errorf("an answer has %d bytes", len(output))
	}
}
