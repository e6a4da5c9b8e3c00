package relay

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"

	"docket/core"
	"docket/core/box"
)

// WorkerArgument is the one argument that starts docket as a worker.
const WorkerArgument = "--serve-box"

// patience is how long a caller has to show its token, and a worker to end.
const patience = 5 * time.Second

// A Host listens for the docket commands of one box.
type Host struct {
	// Token is known only in that box, so no other can act as its agent.
	Socket, Token string

	listener *net.UnixListener
	stop     context.CancelFunc
	working  sync.WaitGroup
}

// Listen starts to serve a box, until Close.
func Listen(b core.Box) (*Host, error) {
	name := "docket-" + rand.Text()
	h := &Host{Socket: filepath.Join("/tmp", name), Token: rand.Text()}
	if runtime.GOOS == "linux" {
		h.Socket = "@" + name // It has no file, to be replaced or left behind.
	}
	briefing, err := json.Marshal(b)
	if err != nil {
		return nil, err
	}
	if h.listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: h.Socket, Net: "unix"}); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	h.stop = stop
	h.working.Go(func() {
		for {
			conn, err := h.listener.AcceptUnix()
			if ctx.Err() != nil {
				return
			} else if err == nil {
				h.working.Go(func() { h.serve(ctx, conn, b.Workspace, briefing) })
			}
		}
	})
	return h, nil
}

// serve gives a connection to a worker. If anything fails, the caller sees it close.
func (h *Host) serve(ctx context.Context, conn *net.UnixConn, dir string, briefing []byte) {
	defer conn.Close()
	token := make([]byte, len(h.Token))
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	if _, err := io.ReadFull(conn, token); err != nil || subtle.ConstantTimeCompare(token, []byte(h.Token)) != 1 {
		return
	}
	socket, err := conn.File()
	if err != nil {
		return
	}
	defer socket.Close()
	self := "/proc/self/exe" // This program, whatever has since taken its path.
	if runtime.GOOS != "linux" {
		self, _ = os.Executable()
	}
	worker := exec.CommandContext(ctx, self, WorkerArgument)
	worker.Args[0], worker.Dir = os.Args[0], dir
	worker.Stdin, worker.Stderr, worker.ExtraFiles = bytes.NewReader(briefing), os.Stderr, []*os.File{socket}
	worker.Cancel, worker.WaitDelay = func() error { return worker.Process.Signal(syscall.SIGTERM) }, patience
	box.Detach(worker) // The terminal's keys and job control are for the caller.
	_ = worker.Run()
}

// Close ends the commands that are still running, and waits for them.
func (h *Host) Close() {
	h.stop()
	_ = h.listener.Close()
	h.working.Wait()
}
