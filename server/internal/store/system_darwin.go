package store

import (
	"io/fs"
	"syscall"
)

func changeTimeAndInode(file fs.FileInfo) (int64, uint64) {
	if stat, ok := file.Sys().(*syscall.Stat_t); ok {
		return stat.Ctimespec.Nano(), stat.Ino
	}
	return 0, 0
}
