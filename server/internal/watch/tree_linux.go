package watch

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/okfwiki/okfwiki/server/internal/slab"
)

const events = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB |
	unix.IN_MOVE | unix.IN_MOVE_SELF | unix.IN_DELETE_SELF | unix.IN_ONLYDIR | unix.IN_EXCL_UNLINK

// A Tree is a set of watched folders. It is safe for concurrent use.
type Tree struct {
	root   string
	queue  *os.File // nil if the system has no inotify instance to spare
	fd     int
	buffer []byte

	mu      sync.Mutex
	folders map[int32]string
	names   slab.Strings
	// blind is set when a folder's changes would not be seen.
	blind bool
}

// New returns a Tree for folders under the absolute path root. Its first Drain
// asks for a scan.
func New(root string) *Tree {
	t := &Tree{root: root, folders: map[int32]string{}, blind: true, buffer: make([]byte, 64<<10)}
	if fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC); err == nil {
		t.fd, t.queue = fd, os.NewFile(uintptr(fd), "inotify")
	}
	return t
}

// Add watches one folder, given from the root. For a missing folder it watches
// the parent, where the folder's arrival will show.
func (t *Tree) Add(dir string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queue == nil {
		return
	}
	descriptor, err := unix.InotifyAddWatch(t.fd, filepath.Join(t.root, dir), events)
	for errors.Is(err, unix.ENOENT) && dir != "." {
		dir = path.Dir(dir)
		descriptor, err = unix.InotifyAddWatch(t.fd, filepath.Join(t.root, dir), events)
	}
	if t.folders[int32(descriptor)] != dir {
		t.folders[int32(descriptor)] = t.names.Clone(dir)
	}
	t.blind = t.blind || err != nil || !isLocal(filepath.Join(t.root, dir))
}

// isLocal is false where another machine can write without this kernel knowing.
func isLocal(dir string) bool {
	var system unix.Statfs_t
	remote := []uint32{
		unix.NFS_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC,
		unix.FUSE_SUPER_MAGIC, unix.V9FS_MAGIC, unix.CEPH_SUPER_MAGIC, unix.AFS_FS_MAGIC,
		0x786f4256, // VirtualBox's shared folders
	}
	return unix.Statfs(dir, &system) == nil && !slices.Contains(remote, uint32(system.Type))
}

// Drain returns what has changed since the last call.
func (t *Tree) Drain() Changes {
	t.mu.Lock()
	defer t.mu.Unlock()
	changes := Changes{Rescan: t.blind || t.queue == nil}
	t.blind = false
	for t.queue != nil {
		n, err := unix.Read(t.fd, t.buffer)
		if errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil {
			changes.Rescan = changes.Rescan || !errors.Is(err, unix.EAGAIN)
			break
		}
		for batch := t.buffer[:n]; len(batch) > 0; {
			batch = t.decode(batch, &changes)
		}
	}
	slices.Sort(changes.Files)
	changes.Files = slices.Compact(changes.Files)
	return changes
}

// decode reads one struct inotify_event and returns what follows it.
func (t *Tree) decode(batch []byte, changes *Changes) []byte {
	descriptor, mask := int32(binary.NativeEndian.Uint32(batch)), binary.NativeEndian.Uint32(batch[4:])
	end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(batch[12:])
	name := string(bytes.TrimRight(batch[unix.SizeofInotifyEvent:end], "\x00"))
	switch {
	case mask&unix.IN_IGNORED != 0:
		delete(t.folders, descriptor)
		changes.Rescan = true
	case name == "": // about a watched folder itself, or an overflow of the queue
		changes.Rescan = true
	case mask&unix.IN_ISDIR != 0:
		changes.Rescan = changes.Rescan || name[0] != '.'
	default:
		changes.Files = append(changes.Files, path.Join(t.folders[descriptor], name))
	}
	return batch[end:]
}

// Wait returns when something may have changed.
func (t *Tree) Wait(ctx context.Context) error {
	t.mu.Lock()
	blind, queue := t.blind, t.queue
	t.mu.Unlock()
	if blind || queue == nil {
		return Sleep(ctx, pollInterval)
	}
	connection, err := queue.SyscallConn()
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = queue.SetReadDeadline(time.Now()) })()
	err = connection.Read(func(fd uintptr) bool {
		queued, err := unix.IoctlGetInt(int(fd), unix.TIOCINQ)
		return err != nil || queued > 0
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// Close stops watching.
func (t *Tree) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queue != nil {
		_ = t.queue.Close()
		t.queue = nil
	}
}
