package host

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// CanConfine reports whether this system can limit where a plugin writes.
func CanConfine() bool { return landlockVersion() > 0 }

var landlockVersion = sync.OnceValue(func() int {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(version)
})

// confined calls start on a thread that can write only below the given paths,
// which the process that it starts inherits. Landlock's Go library restricts
// every thread, and so would need another program between host and plugin.
//
// The thread ends at once, since a process may trace one with its own limits.
func confined(writable []string, start func() error) error {
	if !CanConfine() {
		return start()
	}
	result := make(chan error)
	go func() {
		runtime.LockOSThread() // and a goroutine that ends so takes its thread along
		if unix.Gettid() == unix.Getpid() {
			// Go never ends the main thread. While it is held, another is chosen.
			defer runtime.UnlockOSThread()
			result <- confined(writable, start)
		} else if err := restrictThread(append(writable, os.DevNull)); err != nil {
			result <- fmt.Errorf("confining it: %w", err)
		} else {
			result <- start()
		}
	}()
	return <-result
}

const fileWrites = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE

// writeRights returns every way to change a file system that the kernel can deny.
func writeRights() uint64 {
	rights := uint64(unix.LANDLOCK_ACCESS_FS_WRITE_FILE |
		unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SYM |
		unix.LANDLOCK_ACCESS_FS_MAKE_SOCK | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO |
		unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK)
	if landlockVersion() >= 2 {
		rights |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if landlockVersion() >= 3 {
		rights |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	return rights
}

func restrictThread(writable []string) error {
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: writeRights()}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attributes)), unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return errno
	}
	defer unix.Close(int(ruleset))
	for _, path := range writable {
		if err := allowWrites(ruleset, path); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

func allowWrites(ruleset uintptr, path string) error {
	file, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(file)
	var status unix.Stat_t
	if err := unix.Fstat(file, &status); err != nil {
		return err
	}
	// A device node in its scratch folder would open the whole disk to a plugin of root's.
	rights := writeRights() &^ (unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK)
	if status.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= fileWrites
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(file)}
	if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}
