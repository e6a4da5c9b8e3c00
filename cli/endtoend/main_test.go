// Package endtoend_test tries Docket as its users meet it: as a process, on a
// real store, and in a terminal.
package endtoend_test

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"docket/cli"
	"docket/store/fault"

	"github.com/rogpeppe/go-internal/testscript"
)

// What a test can set in the environment of the docket that it starts.
const (
	// envCrashAt lists fault points. The process dies once it has passed them all, in order.
	envCrashAt = "TEST_CRASH_AT"
	// envAhead is a duration by which its clock runs ahead.
	envAhead = "TEST_CLOCK_AHEAD"
	// envImpatient makes every wait end at once.
	envImpatient = "TEST_IMPATIENT"
)

const exitCrashed = 99

// TestMain puts this binary on the PATH as docket.
func TestMain(m *testing.M) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "DOCKET_") && name != "DOCKET_CORPUS" && os.Getenv("TEST_STARTED") == "" {
			os.Unsetenv(name)
		}
	}
	os.Setenv("TEST_STARTED", "1")
	// The race detector otherwise waits a second at each exit.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"docket": docketMain, "docket-batch": batchMain})
}

func docketMain() {
	if points := strings.Fields(os.Getenv(envCrashAt)); len(points) > 0 {
		fault.Hook = func(point string) {
			if point != points[0] {
				return
			}
			if points = points[1:]; len(points) == 0 {
				os.Exit(exitCrashed)
			}
		}
	}
	system := cli.Process()
	if ahead, err := time.ParseDuration(os.Getenv(envAhead)); err == nil {
		system.Now = func() time.Time { return time.Now().Add(ahead) }
	}
	ctx, cancel := context.WithCancel(context.Background())
	if os.Getenv(envImpatient) != "" {
		cancel()
	}
	code := cli.Run(ctx, system)
	cancel()
	os.Exit(code)
}
