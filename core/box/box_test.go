//go:build unix

package box_test

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"docket/core/box"
	"docket/core/box/boxtest"

	rights "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// TestMain is also the program for what a shell cannot try.
func TestMain(m *testing.M) {
	switch network, address, _ := strings.Cut(os.Getenv("TEST_TRY"), " "); network {
	case "":
		os.Exit(m.Run())
	case "typing":
		fmt.Print(unix.IoctlSetPointerInt(0, unix.TIOCSTI, 'y'))
	case "own":
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err == nil {
			_, err = net.Dial("tcp", listener.Addr().String())
		}
		fmt.Print(err == nil)
	default:
		_, err := net.Dial(network, address)
		fmt.Print(err == nil)
	}
}

// A site is a workspace with a store, a copy, and a folder beside it.
type site struct {
	box.Plan
	t   *testing.T
	top string
}

func newSite(t *testing.T, kind box.Kind) *site {
	t.Helper()
	top, _ := filepath.EvalSymlinks(t.TempDir())
	s := &site{t: t, top: top, Plan: box.Plan{Workspace: top + "/above/desk", Copy: top + "/above/desk/.store/copy", Firmest: kind}}
	for name, text := range map[string]string{
		"above/desk/a.txt": "real", "above/desk/pay.txt": "secret", "above/desk/.store/db": "secret", "above/desk/tools/lib": "lib", "above/desk/data.csv": "data",
		"above/desk/.store/copy/a.txt": "copied", "above/desk/.store/copy/sub/b.txt": "b", "beside/note": "note",
	} {
		s.check(os.MkdirAll(filepath.Dir(top+"/"+name), 0o777))
		s.check(os.WriteFile(top+"/"+name, []byte(text), 0o666))
	}
	return s
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// run returns what a command printed, whether or not it failed. $W is the workspace, and $T the folder round it all.
func (s *site) run(try string, words ...string) string {
	s.t.Helper()
	var output bytes.Buffer
	s.Stdout = &output
	b, err := box.Open(s.Plan)
	s.check(err)
	defer b.Close()
	s.check(b.Start(words, ".", append(os.Environ(), "W="+s.Workspace, "T="+s.top, "TEST_TRY="+try)))
	_ = b.Wait()
	return output.String()
}

func (s *site) prints(script, want string) {
	s.t.Helper()
	if got := strings.TrimSpace(s.run("", "sh", "-c", script)); got != want {
		s.t.Errorf("%s\nprinted %q, want %q", script, got, want)
	}
}

func (s *site) tries(try, want string) {
	s.t.Helper()
	self, _ := os.Executable()
	if got := s.run(try, self); !strings.HasPrefix(got, want) {
		s.t.Errorf("%s gave %q, want %q", try, got, want)
	}
}

func (s *site) holds(path, want string) {
	s.t.Helper()
	if got, _ := os.ReadFile(path); string(got) != want {
		s.t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func requireLandlock(t *testing.T, least int) {
	t.Helper()
	if version, _ := rights.LandlockGetABIVersion(); runtime.GOOS == "linux" && version < least {
		t.Skipf("this needs version %d of Landlock, and the kernel has %d", least, version)
	}
}

func TestAsAnOrdinaryUser(t *testing.T) { boxtest.AsOrdinaryUser(t, "^TestBox") }

func TestBoxLetsNothingChangeTheWorkspace(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		s := newSite(t, kind)
		s.check(os.Symlink(s.Workspace, s.top+"/link"))
		s.prints(`echo x >$W/a.txt; echo x >$T/link/a.txt; echo x >../../a.txt; echo x >$W/new; rm -f $W/pay.txt
			umount $W; umount -l $W; echo x >$W/a.txt; echo x >/proc/$PPID/root$W/a.txt
			mv $W $T/moved; mv $T/above $T/moved; mv $W/pay.txt $T/beside/; echo done`, "done")
		s.holds(s.Workspace+"/a.txt", "real")
		s.holds(s.Workspace+"/pay.txt", "secret")
		s.holds(s.Workspace+"/new", "")
	})
}

func TestBoxHidesTheStoreAndAllThatTheCopyLacks(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		newSite(t, kind).prints(`cat $W/pay.txt $W/.store/db ../db ../../pay.txt /proc/$PPID/root$W/pay.txt
			ln $W/pay.txt hard; ln -s $W/pay.txt soft; cat hard soft; ls $W/.store; cat a.txt`, "copied")
	})
}

func TestBoxLeavesTheCopyAndTheRestOfTheMachineOpen(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		s := newSite(t, kind)
		s.prints(`mv sub/b.txt b.txt && printf new >a.txt && printf x >$T/beside/out && echo >/dev/null && rm $(mktemp) && id -u`, fmt.Sprint(os.Geteuid()))
		s.holds(s.Copy+"/a.txt", "new")
		s.holds(s.Copy+"/b.txt", "b")
		s.holds(s.top+"/beside/out", "x")
	})
}

func TestBoxOfNamespacesPutsTheCopyAtTheWorkspacesPath(t *testing.T) {
	boxtest.Require(t, box.Namespaces)
	s := newSite(t, box.Namespaces)
	s.prints(`printf new >$W/a.txt; ln $T/beside/note $T/above/note && pwd -P`, s.Workspace)
	s.holds(s.Copy+"/a.txt", "new")
	s.holds(s.Workspace+"/a.txt", "real")
}

func TestBoxLendsForReadingOnly(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		s := newSite(t, kind)
		s.check(os.Symlink("pay.txt", s.Workspace+"/shortcut"))
		s.Lent = []string{"tools", "data.csv", "shortcut"}
		s.prints(`echo x >tools/lib; echo x >tools/new; echo x >data.csv; cat shortcut tools/lib $W/tools/lib data.csv`, "liblibdata")
		s.holds(s.Workspace+"/tools/lib", "lib")
		s.holds(s.Workspace+"/tools/new", "")
		s.holds(s.Workspace+"/data.csv", "data")
		for _, name := range s.Lent[1:] {
			if !box.IsLoan(s.Copy+"/"+name, s.Workspace+"/"+name) {
				t.Errorf("%s in the copy would pass for the program's work", name)
			}
		}
	})
}

func TestBoxThatIsSealedWritesOnlyWhereItMay(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		s := newSite(t, kind)
		s.Sealed, s.Offline = true, true
		s.prints(`echo x >$T/beside/note; echo x >$TMPDIR/t && mkdir $XDG_CACHE_HOME && echo x >a.txt && ln sub/b.txt b.txt && echo >/dev/null && cat $T/beside/note`, "note")
		s.Writable = []string{s.top}
		s.prints(`printf x >$T/beside/note; echo x >$W/pay.txt; cat $T/beside/note`, "x")
		s.holds(s.Workspace+"/pay.txt", "secret")
	})
}

func TestBoxThatIsOfflineReachesNoServerOutside(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Skip("no server can be set up here:", err)
	}
	defer listener.Close()
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		s := newSite(t, kind)
		s.tries("tcp "+listener.Addr().String(), "true")
		if s.Offline = true; kind == box.Landlock {
			requireLandlock(t, 4)
		}
		s.tries("tcp "+listener.Addr().String(), "false")
		if kind == box.Namespaces {
			s.tries("own", "true")
		}
	})
}

func TestBoxThatIsOfflineReachesNoLocalSocketOutside(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		requireLandlock(t, 9)
		s := newSite(t, kind)
		t.Chdir(s.top) // A socket's path has to be short.
		listener, err := net.Listen("unix", "beside/s")
		s.check(err)
		defer listener.Close()
		s.check(os.Symlink(s.top+"/beside/s", s.Copy+"/s"))
		s.tries("unix s", "true")
		s.Offline = true
		s.tries("unix s", "false")
	})
}

func TestBoxGivesNoPrivilegeAndNoWayToTypeInTheTerminal(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has these")
	}
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		s := newSite(t, kind)
		s.prints(`grep -cE '^(Cap(Prm|Eff|Amb):.0*|NoNewPrivs:.1)$' /proc/self/status`, "4")
		s.tries("typing", unix.EPERM.Error())
	})
	// Its input is no terminal, so only the box gives that error.
	newSite(t, box.None).tries("typing", unix.ENOTTY.Error())
}

func TestBoxPassesOnEveryByteAndTheExitCode(t *testing.T) {
	boxtest.EachKind(t, func(t *testing.T, kind box.Kind) {
		s := newSite(t, kind)
		if got := s.run("", "printf", "%s|%s", "caf\xe9", ""); got != "caf\xe9|" {
			t.Errorf("the arguments came as %q", got)
		}
		for program, want := range map[string]func(error) bool{
			"no-such-program": func(err error) bool { return errors.Is(err, exec.ErrNotFound) },
			"sh":              func(err error) bool { return fmt.Sprint(err) == "exit status 7" },
		} {
			b, err := box.Open(s.Plan)
			s.check(err)
			if err = b.Start([]string{program, "-c", "exit 7"}, "sub", os.Environ()); err == nil {
				err = b.Wait()
			}
			if b.Close(); !want(err) {
				t.Errorf("%s gave %v", program, err)
			}
		}
	})
}

func TestAnUnknownKindIsAnError(t *testing.T) {
	if _, err := box.Open(box.Plan{Firmest: "chroot"}); err == nil || !strings.Contains(err.Error(), box.KindVariable) {
		t.Errorf("it gave %v", err)
	}
}
