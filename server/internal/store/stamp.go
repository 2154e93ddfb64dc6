package store

import (
	"encoding/binary"
	"io/fs"
	"time"

	"github.com/zeebo/xxh3"
)

// A Stamp stands for a file's content without reading it. The zero Stamp means
// that the file must be read.
type Stamp uint64

// Vouches reports whether a file stamped s earlier and now is surely unchanged.
func (s Stamp) Vouches(now Stamp) bool { return s != 0 && s == now }

// Info describes a regular file.
type Info struct {
	Path     string
	Size     int64
	Modified time.Time
	Stamp    Stamp
}

// An identity changes when a file does, unless that happens within one tick of
// the file system's clock. The change time catches tools that restore the
// modification time. It is zero for a missing file.
type identity uint64

func identify(file fs.FileInfo) identity {
	if file == nil {
		return 0
	}
	changed, inode := changeTimeAndInode(file)
	var parts [32]byte
	for i, part := range [...]uint64{uint64(file.Size()), uint64(file.ModTime().UnixNano()), uint64(changed), inode} {
		binary.LittleEndian.PutUint64(parts[8*i:], part)
	}
	return identity(xxh3.Hash(parts[:]))
}

// describe takes the time at which the caller began to look at the file. A file
// written within a tick of that could be written again with the same times, so
// it gets no stamp, unless a later change time, such as a rename leaves, shows
// that the clock has moved on.
func describe(name string, file fs.FileInfo, asked time.Time) Info {
	info := Info{Path: name, Size: file.Size(), Modified: file.ModTime()}
	age := asked.Sub(info.Modified).Abs()
	changed, _ := changeTimeAndInode(file)
	isAtRest := age > 25*time.Millisecond || changed > info.Modified.UnixNano()
	if info.Modified.Nanosecond()%int(10*time.Millisecond) == 0 {
		isAtRest = age > 2*time.Second // FAT, HFS+ and some network file systems
	}
	if isAtRest {
		info.Stamp = Stamp(identify(file))
	}
	return info
}

// StampOf stamps a file outside the store, given when the caller began to look at it.
func StampOf(file fs.FileInfo, asked time.Time) Stamp { return describe("", file, asked).Stamp }
