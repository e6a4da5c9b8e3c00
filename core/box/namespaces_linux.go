package box

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// unshare starts a process in namespaces of its own, as the same user, and able to mount.
func unshare(attr *syscall.SysProcAttr, offline bool) {
	attr.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS
	if offline {
		attr.Cloneflags |= unix.CLONE_NEWNET
	}
	attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_NET_ADMIN}
	attr.UidMappings, attr.GidMappings = sameIDs("uid_map", os.Geteuid()), sameIDs("gid_map", os.Getegid())
}

// sameIDs maps an id to itself. Root maps every id, so that it can reach a workspace that is another user's.
func sameIDs(file string, own int) (maps []syscall.SysProcIDMap) {
	var held [2]unix.CapUserData
	const needed = 1<<unix.CAP_SETUID | 1<<unix.CAP_SETGID
	if unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &held[0]) == nil && held[0].Effective&needed == needed {
		data, _ := os.ReadFile("/proc/self/" + file)
		for line := range strings.Lines(string(data)) {
			var first, outer, size int
			if _, err := fmt.Sscan(line, &first, &outer, &size); err == nil {
				maps = append(maps, syscall.SysProcIDMap{ContainerID: first, HostID: first, Size: size})
			}
		}
	}
	if maps == nil {
		return []syscall.SysProcIDMap{{ContainerID: own, HostID: own, Size: 1}}
	}
	return maps
}

// mountCopy puts the copy over the workspace.
func mountCopy(plan Plan) error {
	// Some systems give the namespaces, and then allow no mount in them.
	if err := unix.MountSetattr(unix.AT_FDCWD, "/", unix.AT_RECURSIVE, &unix.MountAttr{Propagation: unix.MS_SLAVE}); err != nil {
		return errRefused
	}
	var mounts []mount
	add := func(from, to string, readOnly bool) error {
		tree, err := unix.OpenTree(unix.AT_FDCWD, from, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE)
		if err == nil && readOnly {
			err = unix.MountSetattr(tree, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
		}
		if err != nil {
			return fmt.Errorf("mount %s: %w", from, err)
		}
		mounts = append(mounts, mount{tree, to})
		return nil
	}
	for _, path := range plan.Writable {
		if err := add(path, path, false); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	if err := add(plan.Copy, plan.Workspace, false); err != nil {
		return errRefused
	}
	for _, name := range plan.Lent {
		if err := makeMountPoint(filepath.Join(plan.Workspace, name), filepath.Join(plan.Copy, name)); err != nil {
			return err
		}
	}
	for _, path := range plan.borrowed() {
		if err := add(path, path, true); err != nil {
			return err
		}
	}
	if err := pinAncestors(plan); err != nil {
		return err
	}
	if plan.Sealed {
		if err := unix.MountSetattr(unix.AT_FDCWD, "/", unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}); err != nil {
			return fmt.Errorf("make the rest read-only: %w", err)
		}
	}
	for _, m := range mounts {
		if err := unix.MoveMount(m.tree, "", unix.AT_FDCWD, m.at, unix.MOVE_MOUNT_F_EMPTY_PATH); err != nil {
			return fmt.Errorf("mount at %s: %w", m.at, err)
		}
	}
	for _, path := range plan.Hidden {
		if err := hide(path); err != nil {
			return fmt.Errorf("hide %s: %w", path, err)
		}
	}
	if plan.Offline {
		return raiseLoopback()
	}
	return nil
}

// hide makes a folder or a file seem empty.
func hide(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return unix.Mount("none", path, "tmpfs", unix.MS_RDONLY, "")
	}
	return unix.Mount(os.DevNull, path, "", unix.MS_BIND, "")
}

// A mount is a tree of files that is not attached yet, and where it goes.
type mount struct {
	tree int
	at   string
}

// makeMountPoint leaves nothing in the copy that could be staged: an empty folder, or a link.
func makeMountPoint(lent, point string) error {
	if info, err := os.Lstat(lent); err == nil && info.IsDir() {
		return os.MkdirAll(point, 0o777)
	}
	return linkTo(lent, point)
}

// pinAncestors keeps the folders above the workspace from being renamed, which would let another
// folder take its path. A mount point cannot be. These are made in a second view of the file system,
// under what the copy then hides, so that files can still be renamed between those folders.
func pinAncestors(plan Plan) error {
	if err := unix.Mount("/", plan.Copy, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
		return fmt.Errorf("mount /: %w", err)
	}
	dirs := ancestors(plan.Workspace)
	for _, dir := range dirs[:len(dirs)-1] {
		if err := unix.Mount("none", filepath.Join(plan.Copy, dir), "tmpfs", unix.MS_RDONLY, ""); err != nil {
			return fmt.Errorf("hold %s in place: %w", dir, err)
		}
	}
	return nil
}

// raiseLoopback lets a test suite reach a server of its own.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
