package ooxml

import (
	"io"
	"io/fs"
	"sync"

	"github.com/klauspost/compress/flate"
)

// inflaters keeps decompressors for the next part. Each has a window that is larger
// than most parts, and a deck has thousands.
type inflaters struct{ sync.Pool }

func (p *inflaters) open(r io.Reader) io.ReadCloser {
	if used, ok := p.Get().(flate.Resetter); ok && used.Reset(r, nil) == nil {
		return &inflater{used.(io.Reader), p}
	}
	return &inflater{flate.NewReader(r), p}
}

type inflater struct {
	reader io.Reader
	pool   *inflaters
}

func (f *inflater) Read(b []byte) (int, error) {
	if f.reader == nil {
		return 0, fs.ErrClosed
	}
	return f.reader.Read(b)
}

func (f *inflater) Close() error {
	if f.reader != nil {
		f.pool.Put(f.reader)
		f.reader = nil
	}
	return nil
}
