package store

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func changeTimeAndInode(file fs.FileInfo) (int64, uint64) {
	if stat, ok := file.Sys().(*syscall.Stat_t); ok {
		return stat.Ctim.Nano(), stat.Ino
	}
	return 0, 0
}

const canSyncFileSystem = true

// syncFileSystem flushes everything on the file system that holds the file.
func syncFileSystem(file *os.File) error { return unix.Syncfs(int(file.Fd())) }
