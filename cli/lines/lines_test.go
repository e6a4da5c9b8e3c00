package lines

import (
	"bufio"
	"io"
	"strings"
	"testing"
)

func TestALineOverTheLimitIsSkippedAndTheNextIsRead(t *testing.T) {
	atLimit := strings.Repeat("a", 39) + "\n"
	in := bufio.NewReaderSize(strings.NewReader("\ufefffirst\r\n"+atLimit+"a"+atLimit+"last"), 16)
	type result struct {
		line    string
		tooLong bool
		err     error
	}
	for _, want := range []result{{"first\r\n", false, nil}, {atLimit, false, nil}, {"", true, nil}, {"last", false, io.EOF}} {
		line, tooLong, err := Read(in, len(atLimit))
		if got := (result{string(line), tooLong, err}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
