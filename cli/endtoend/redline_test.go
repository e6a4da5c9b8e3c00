package endtoend_test

import (
	"os"
	"testing"

	"docket/parsers/sample/docxwrite"
)

func TestARedlineOfTwoFiles(t *testing.T) {
	t.Parallel()
	commented := docxwrite.Document{Blocks: []docxwrite.Block{{Clause: 1, Text: "Pay in 60 days"}, {Clause: 1, Text: "Law", Comment: "Which?"}}}
	w := newFolder(t, files{"a.docx": clauses("Pay in 30 days", "Law"), "b.docx": string(commented.Bytes()), "c.txt": "words"})
	contains(t, w.run(0, "diff", "a.docx", "b.docx", "--redline", "red.docx"), "tracked changes in 1 place", "could not be marked", "Comment added at comment:1")
	contains(t, w.run(0, "diff", "a.docx", "red.docx"), "[deleted by agent: 30][inserted by agent: 60]")

	written := w.read("red.docx")
	contains(t, w.run(1, "diff", "b.docx", "a.docx", "--redline", "red.docx"), "there already")
	contains(t, w.run(1, "diff", "c.txt", "a.docx", "--redline", "new.docx"), "in the earlier version")
	w.holds(files{"red.docx": written})
	if _, err := os.Stat(w.path("new.docx")); err == nil {
		t.Error("a redline that failed left a file")
	}
}

func TestARedlineOfAnEditKeepsToTheReadPolicy(t *testing.T) {
	t.Parallel()
	secret := docxwrite.Document{Blocks: []docxwrite.Block{{Text: "Pay now"}, {Runs: []docxwrite.Run{{Text: "Floor is 9", Hidden: true}}}}}
	w := newWorkspace(t, files{"a.docx": clauses("Pay in 30 days"), "b.docx": string(secret.Bytes())})
	w.write("docket.toml", "[read]\nwithhold = [\"hidden\"]\n")
	w.run(0, "stage", "--as", "ana", "-m", "Longer", "--set", w.cite("a.docx", "para:1")+"=Pay in 60 days", "--set", w.cite("b.docx", "para:1")+"=Pay soon")
	contains(t, w.run(2, "diff", "e1", "--as", "ana", "--redline", "red.docx"), "--name a.docx")
	contains(t, w.run(3, "diff", "e1", "--as", "ana", "--redline", "red.docx", "--name", "b.docx"), "keeps from agents")
	contains(t, w.run(1, "diff", "e1", "--as", "ana", "--redline", "b.docx", "--name", "a.docx"), "only an approval")
	w.json(0, "diff", "e1", "--as", "ana", "--redline", "red.docx", "--name", "a.docx").has("marked", "1", "unmarked.len", "0")
	contains(t, w.run(0, "read", "red.docx"), "inserted by ana")
}
