package report_test

import (
	"bytes"
	"image"
	"image/png"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"docket/cli/report"
	"docket/core/audit"
	"docket/core/item"
	"docket/core/stored"
	"docket/parsers"
)

// record is that of a waiting edit to one file. A version with no content is no file.
func record(path, before, after string) *audit.ExportRecord {
	parse := func(content string) (*parsers.File, stored.Hash) {
		if content == "" {
			return nil, ""
		}
		return parsers.Parse(path, []byte(content), parsers.Options{}), stored.Hash(strings.Repeat("a", len(content)%50+1))
	}
	oldFile, oldHash := parse(before)
	newFile, newHash := parse(after)
	diff := item.NewFileDiff(stored.FileChange{Path: path, Before: oldHash, After: newHash}, parsers.Compare(oldFile, newFile, false, parsers.Options{}))
	return &audit.ExportRecord{Item: &item.Item{
		ID: "e1", Kind: stored.KindEdit, Status: stored.Pending, Rev: 1, Agent: "ann", Task: "q3", Summary: "Raise it",
		Edit: &item.Edit{LatestRev: 1, Files: []item.FileDiff{diff}},
	}}
}

// says writes the page, which must have some texts, and returns it.
func says(t *testing.T, r *audit.ExportRecord, wanted ...string) string {
	t.Helper()
	var page strings.Builder
	if err := report.Write(&page, r); err != nil {
		t.Fatal(err)
	}
	for _, want := range wanted {
		if _, body, _ := strings.Cut(page.String(), "<body>"); !strings.Contains(body, want) {
			t.Errorf("%q is not in:\n%.3000s", want, body)
		}
	}
	return page.String()
}

func TestThePageSaysWhetherTheRevisionIsInTheFiles(t *testing.T) {
	r, noon := record("a.txt", "", "a\n"), time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	says(t, r, "Not yet approved", "is not in the files", "ann cited no source")
	r.Item.Status, r.Item.Verdict = stored.Rejected, &stored.Verdict{Status: stored.Rejected, By: "rita", At: noon}
	says(t, r, "Rejected by rita on 2 March 2026, 12:00 UTC. It is not in the files.")
	r.Item.Status = stored.Approved
	r.Item.Submission = &stored.Submission{Reviewer: "rita", At: noon, Override: "Agreed", Overridden: []stored.Blocker{{Message: "the rate has changed"}}}
	says(t, r, "Approved by rita", "<b>Approved although </b>the rate has changed.", "<b>The reason that rita gave: </b>Agreed.")
	r.Item.Submission, r.Item.LatestRev = nil, 2
	says(t, r, "Revision 2 took its place")
}

func TestEachShapeShowsWhatDiffers(t *testing.T) {
	rest := strings.Repeat("same\n", 10)
	says(t, record("a.txt", "pay 100 now\n"+rest, "pay 120 now\n"+rest), "pay <del>100</del> now", "pay <ins>120</ins> now", "8 unchanged lines")
	says(t, record("a.csv", "item,price\ntea,100\n", "item,price\ntea,120\n"), "<del>100</del> <b>120</b>", "tea · price")
	notebook := func(code string) string {
		return `{"nbformat":4,"cells":[{"cell_type":"code","source":"` + code + `","outputs":[]}]}`
	}
	says(t, record("a.ipynb", notebook("rate is 100"), notebook("rate is 120")), "Cell 1", "<del>100</del>", "<ins>120</ins>")
	says(t, record("a.bin", "", strings.Repeat("\x00\x01", 100)), "The content was not compared", "Before: no file")
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	says(t, record("a.png", "", picture.String()), "no picture", `src="data:image/png;base64,iVBOR`)
}

func TestWhatDoesNotFitIsCountedOrMarked(t *testing.T) {
	says(t, record("a.txt", "", strings.Repeat("line\n", 2005)), "Not shown here: 5 more changed lines.")
	if page := says(t, record("a.txt", "", strings.Repeat("x", 1<<20)), "x…"); len(page) > 40_000 {
		t.Errorf("the page has %d bytes", len(page))
	}
}

func TestASourceIsShownAsItWasCitedAndAsItIsToday(t *testing.T) {
	r := record("a.txt", "", "a\n")
	r.Item.Evidence = []item.Evidence{{Cite: "c", Path: "rates.txt", Locator: "L2", Text: "rate 4", Freshness: stored.Stale, Now: &stored.Excerpt{Text: "rate 5"}}}
	r.Staging = []stored.CitedAs{{Cite: "c", Freshness: stored.Fresh}}
	says(t, r, "line 2", "When proposed: unchanged", "Today: changed", "rate <del>4</del>", "rate <ins>5</ins>", "<b>0 of 1</b>sources unchanged today")
}

func TestUsersTextStaysTextInEveryField(t *testing.T) {
	const hostile = "\"'></title></style><script src=//x>\u202e\x1b\xff"
	r := record(hostile+".txt", hostile, hostile+" more")
	it := r.Item
	it.Summary, it.Agent, it.Task, it.Withheld = hostile+"\n"+hostile, hostile, hostile, []string{hostile}
	it.Evidence = []item.Evidence{{Path: hostile, Locator: hostile, Text: hostile, Read: &stored.Reading{By: hostile}}}
	it.Uncited = []item.Reference{{Path: hostile}}
	it.Checks = []stored.Check{{Name: hostile, Detail: hostile}}
	it.Comments = []stored.Comment{{Path: hostile, Quote: hostile, By: hostile, Text: hostile}}
	it.Submission = &stored.Submission{Task: hostile, Reviewer: hostile, Override: hostile}
	r.ExportedBy, r.Events = hostile, []audit.LogEntry{{Event: stored.Event{Kind: hostile, Actor: hostile, Text: hostile}}}
	r.Enclosed = []audit.ExportedFile{{Path: hostile, Entry: "javascript:" + hostile}, {Path: "x", Entry: "after/#1 %20.txt"}, {Path: hostile, LeftOut: hostile}}
	says(t, record("a.txt", "", "one\x00two\n"), "one‹^@›two")
	page := says(t, r, "&lt;script src=//x&gt;", `href="after/%231%20%2520.txt"`)
	if found := regexp.MustCompile(`<script|href="javascript|[\x1b\x{202e}]`).FindString(page); found != "" || !utf8.ValidString(page) {
		t.Errorf("the page has %q, or is not UTF-8", found)
	}
}
