package foreign

import (
	"errors"
	"strings"
	"testing"

	"docket/parsers/notation"
)

func spelled(list []Block) string {
	var all []string
	for _, b := range list {
		var spans []notation.Span
		for _, s := range b.Spans {
			if s.Hidden != "" {
				s.Text = "<" + s.Text + ">"
			}
			spans = append(spans, s.Span)
		}
		text := strings.TrimSpace(b.Number + " " + notation.Write(spans))
		for _, row := range b.Rows {
			for _, cell := range row {
				text += "[" + spelled(cell) + "]"
			}
			text += "/"
		}
		all = append(all, text)
	}
	return strings.Join(all, "¶")
}

const archive = "MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\nContent-Type: text/html; charset=windows-1252\r\n" +
	"Content-Transfer-Encoding: quoted-printable\r\n\r\n<p>Caf=E9 op=\r\nens</p>\r\n--b\r\nContent-Type: image/png\r\n\r\npixels\r\n--b--\r\n"

var samples = []struct{ mediaType, data, want string }{
	{"text/plain", "one\r\ntwo", "one¶two"},
	{"text/html", "<title>x</title><h1>Rent</h1><p>12 m<sup>2</sup>,\n <s>free</s> &euro;9<br>a month", "Rent¶12 m², ~~free~~ €9\na month"},
	{"text/html", "<ol start=4><li><p>a</p><li>b</ol><ul><li>c</ul><table><tr><td>d<td></table>", "4. a¶5. b¶• c¶[d][]/"},
	{"text/html", `<style>.q{display:none}</style><p>a<i class=q>b</i><b style="color:#fff">c</b><b style="color:white;background:navy">d</b>`, "a<b><c>d"},
	{"message/rfc822", archive, "Café opens"},
	{"application/rtf", `{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}}{\colortbl;\red255\green255\blue255;}\'c4\'e0 \u8364?5{\super 2}\par{\v a}{\cf1 b}c\par}`, "Да €5²¶<a><b>c"},
	{"application/rtf", `{\rtf1\pard\intbl a\cell b\cell\row\pard end}`, "[a][b]/¶end"},
}

func TestBodiesAreRead(t *testing.T) {
	for _, c := range samples {
		body, err := Read([]byte(c.data), c.mediaType)
		if got := spelled(body.Blocks); err != nil || got != c.want {
			t.Errorf("%q: got %q, %v, want %q", c.data, got, err, c.want)
		}
	}
	if _, err := Read([]byte("x"), "application/pdf"); !errors.Is(err, ErrUnknown) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range samples {
		f.Add([]byte(c.data), c.mediaType)
	}
	f.Fuzz(func(t *testing.T, data []byte, mediaType string) {
		if body, err := Read(data, mediaType); err != nil && body.Blocks != nil {
			t.Error("it has text and an error")
		}
	})
}
