package text

// An ending is what closes a line.
type ending uint8

const (
	noEnding ending = iota
	lf
	crlf
	cr
	// mixed describes a file, never a line.
	mixed
	endingCount
)

func (e ending) String() string { return [...]string{"none", "LF", "CRLF", "CR", "mixed"}[e] }

func (e ending) size() int {
	if e == cr {
		return 1
	}
	return int(e)
}

// endingAt returns the ending of the line that stops at an offset in the text.
func (d *Document) endingAt(end int) ending {
	switch {
	case d.reading.Text[end-1] != d.separator:
		return noEnding
	case d.separator == '\r':
		return cr
	case end > 1 && d.reading.Text[end-2] == '\r':
		return crlf
	}
	return lf
}

func (d *Document) ending(line int) ending { return d.endingAt(int(d.starts[line+1])) }

// style is the ending that the file's lines have, if they agree.
func (d *Document) style() ending {
	if d != nil && d.endings[lf] > 0 && d.endings[crlf] > 0 {
		return mixed
	}
	return d.usualEnding()
}

func (d *Document) usualEnding() ending {
	usual, most := noEnding, 0
	for e := lf; d != nil && e <= cr; e++ {
		if d.endings[e] > most {
			usual, most = e, d.endings[e]
		}
	}
	return usual
}
