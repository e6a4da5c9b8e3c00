package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"docket/parsers/doc"
)

// memoryPages is 1 GiB, in WebAssembly's pages: what one open file may use.
const memoryPages = 1 << 14

var (
	engineOnce sync.Once
	enginePool pdfium.Pool
	errEngine  error
)

// engine starts PDFium, once. The cache only saves time, so one that cannot be
// used is cleared and done without.
func engine(onSlow doc.OnSlow) (pdfium.Pool, error) {
	engineOnce.Do(func() {
		const startFromCache = 700 * time.Millisecond
		defer onSlow.After(startFromCache, "Preparing to read PDFs. This takes a few seconds, the first time only.")()
		if base, err := os.UserCacheDir(); err == nil {
			dir := filepath.Join(base, "docket", "pdfium")
			if cache, err := wazero.NewCompilationCacheWithDir(dir); err == nil {
				enginePool, errEngine = start(cache)
				if errEngine == nil {
					return
				}
				_ = os.RemoveAll(dir)
			}
		}
		enginePool, errEngine = start(nil)
	})
	return enginePool, errEngine
}

func start(cache wazero.CompilationCache) (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(memoryPages).WithCloseOnContextDone(true).WithCompilationCache(cache)
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		RuntimeConfig: config,
		MaxTotal:      -1,
		// With no file system of its own, PDFium would be given the host's.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
	})
}

// A session is one file, open in an instance of PDFium of its own.
type session struct {
	pdfium.Pdfium
	document references.FPDF_DOCUMENT
	opened   bool
	data     []byte
	onSlow   doc.OnSlow
	// thumbnails are known by a picture's bytes and place.
	thumbnails map[string]*thumbnail
}

// A failure carries PDFium's error from must up to run, past calls that all can fail alike.
type failure struct{ err error }

func must[T any](answer *T, err error) *T {
	if err != nil {
		panic(failure{err})
	}
	return answer
}

// optional is the answer to a question that PDFium takes for an error when the answer is "none".
func optional[T any](answer *T, err error) T {
	if err != nil {
		var none T
		return none
	}
	return *answer
}

// run opens the file if need be, and does some work on it within a time. After an
// error the session is closed, and the next run opens it again.
func (s *session) run(limit time.Duration, work func()) (err error) {
	if s.Pdfium == nil {
		pool, err := engine(s.onSlow)
		if err == nil {
			s.Pdfium, err = pool.GetInstanceWithContext(context.Background())
		}
		if err != nil {
			return fmt.Errorf("the PDF reader could not start: %w", err)
		}
	}
	instance, killed := s.Pdfium, make(chan struct{})
	timer := time.AfterFunc(limit, func() {
		_ = instance.Kill()
		close(killed)
	})
	defer func() {
		r := recover()
		if !timer.Stop() {
			<-killed
			s.Pdfium, s.opened = nil, false
			err = fmt.Errorf("%w: reading it took more than %v", doc.ErrLimit, limit)
		} else if r != nil {
			s.close()
			err = explain(r)
		}
	}()
	if !s.opened {
		s.document, s.opened = must(s.OpenDocument(&requests.OpenDocument{File: &s.data})).Document, true
	}
	work()
	return nil
}

// close drops the instance with all its memory, which is quicker than closing what is in it.
func (s *session) close() {
	if s.Pdfium != nil {
		_ = s.Kill()
		s.Pdfium, s.opened = nil, false
	}
}

func explain(recovered any) error {
	f, ok := recovered.(failure)
	switch {
	case !ok:
		return fmt.Errorf("the reader failed on it (%v)", recovered)
	case errors.Is(f.err, doc.ErrLimit), errors.Is(f.err, doc.ErrDamaged):
		return f.err
	case errors.Is(f.err, pdfiumerrors.ErrPassword), errors.Is(f.err, pdfiumerrors.ErrSecurity):
		return doc.ErrEncrypted
	case errors.Is(f.err, pdfiumerrors.ErrFormat), errors.Is(f.err, pdfiumerrors.ErrFile):
		return doc.ErrDamaged
	case errors.Is(f.err, pdfiumerrors.ErrPage):
		return fmt.Errorf("%w: a page cannot be read", doc.ErrDamaged)
	}
	// PDFium stops in the same way whether it has run out of memory or met nonsense.
	return fmt.Errorf("%w, or needs more than %d GiB to read", doc.ErrDamaged, memoryPages>>14)
}
