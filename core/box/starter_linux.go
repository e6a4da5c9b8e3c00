package box

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"unsafe"

	"docket/core/box/wire"

	"golang.org/x/sys/unix"
)

// The starter runs in init, so that any program that has this package can be one, tests
// included. There it also stays on one thread, which is all that capabilities apply to.
func init() {
	if len(os.Args) != 1 || os.Args[0] != starterName {
		return
	}
	if conn, err := wire.Adopt[message](os.NewFile(3, "box")); err == nil {
		err = confineAndStart(conn)
		_ = conn.Send(message{
			Failure: err.Error(), Refused: errors.Is(err, errRefused),
			NotFound: errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist),
		})
	}
	os.Exit(1)
}

// confineAndStart returns only if it fails.
func confineAndStart(conn *wire.Conn[message]) error {
	m, _, err := conn.Receive()
	if err != nil {
		return err
	}
	plan := Plan{Workspace: string(m.Workspace), Copy: string(m.Copy), Lent: m.Lent, Sealed: m.Sealed, Writable: m.Writable, Hidden: m.Hidden, Offline: m.Offline}
	if plan.Sealed {
		plan.Writable = append(plan.Writable, "/dev/shm")
	}
	if m.Kind == Namespaces {
		err = mountCopy(plan)
	} else {
		err = restrictPaths(plan)
	}
	if err == nil && plan.Offline {
		err = restrictSockets(plan, m.Kind)
	}
	if err == nil {
		err = conn.Send(message{})
	}
	if err == nil {
		m, _, err = conn.Receive()
	}
	if err == nil {
		err = os.Chdir(string(m.Dir))
	}
	if err == nil {
		err = dropPrivileges()
	}
	if err != nil {
		return err
	}
	for _, entry := range m.Env {
		if path, ok := strings.CutPrefix(entry, "PATH="); ok {
			_ = os.Setenv("PATH", path)
		}
	}
	program, err := exec.LookPath(m.Words[0])
	if err != nil {
		return err
	}
	return syscall.Exec(program, m.Words, m.Env)
}

// dropPrivileges leaves no capability, and no way to gain one, even by running a program as root.
func dropPrivileges() error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("give up new privileges: %w", err)
	}
	var nothing [2]unix.CapUserData
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &nothing[0]); err != nil {
		return fmt.Errorf("drop capabilities: %w", err)
	}
	return refuseTyping()
}

// refuseTyping refuses the two ioctls that put keys in a terminal's input, where the
// person's shell would run them afterwards.
func refuseTyping() error {
	const (
		load, equals, answer = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, unix.BPF_RET | unix.BPF_K
		// The offsets in seccomp_data of the call's number, and of its second argument's low half.
		number, request = 0, 24
		// ioctl has other numbers for 32-bit programs.
		ioctl32, ioctlX32 = 54, 0x40000000 + 514
	)
	filter := []unix.SockFilter{
		{Code: load, K: number},
		{Code: equals, K: unix.SYS_IOCTL, Jt: 2},
		{Code: equals, K: ioctl32, Jt: 1},
		{Code: equals, K: ioctlX32, Jf: 4},
		{Code: load, K: request},
		{Code: equals, K: unix.TIOCSTI, Jt: 1},
		{Code: equals, K: unix.TIOCLINUX, Jf: 1},
		{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
		{Code: answer, K: unix.SECCOMP_RET_ALLOW},
	}
	program := &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// Without SPEC_ALLOW, older kernels slow a filtered program down to guard it against itself.
	_, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(program)))
	runtime.KeepAlive(program)
	if errno != 0 {
		return fmt.Errorf("guard the terminal: %w", errno)
	}
	return nil
}
