package corpus

import (
	"path/filepath"
	"runtime"
	"testing"
)

// An ending notes how a test was ended.
type ending struct {
	testing.TB
	how string
}

func (e *ending) Skip(...any)           { e.how = "skipped"; runtime.Goexit() }
func (e *ending) Fatalf(string, ...any) { e.how = "failed"; runtime.Goexit() }

func TestWhatIsMissingEndsATest(t *testing.T) {
	empty := t.TempDir()
	for _, c := range []struct{ dir, ci, want string }{
		{filepath.Join(empty, "absent"), "", "skipped"},
		{filepath.Join(empty, "absent"), "true", "failed"},
		{empty, "", "failed"},
	} {
		t.Setenv("DOCKET_CORPUS", c.dir)
		t.Setenv("CI", c.ci)
		test, done := &ending{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			Path(test, "xlsx", "*")
		}()
		if <-done; test.how != c.want {
			t.Errorf("with %s and CI=%q the test was %q, want %q", c.dir, c.ci, test.how, c.want)
		}
	}
}
