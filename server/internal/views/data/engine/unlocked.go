package engine

import (
	"sync"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
)

// unlockedVFS names a file system that changes nothing and takes no locks. With it a
// connection can think itself alone, and so keep a write-ahead log's index in memory.
var unlockedVFS = sync.OnceValue(func() string {
	const name = "okfwiki-unlocked"
	vfs.Register(name, unlockedFiles{vfs.Find("os").(vfs.VFSFilename)}) //nolint:forcetypeassert // the library's own
	return name
})

type unlockedFiles struct{ vfs.VFSFilename }

func (u unlockedFiles) OpenFilename(name *vfs.Filename, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	if name == nil { // a sort's temporary file
		return u.VFSFilename.OpenFilename(name, flags)
	}
	file, flags, err := u.VFSFilename.OpenFilename(name, flags&^(vfs.OPEN_CREATE|vfs.OPEN_READWRITE)|vfs.OPEN_READONLY)
	return unlockedFile{file}, flags, err
}

func (unlockedFiles) Delete(string, bool) error { return sqlite3.READONLY }

type unlockedFile struct{ vfs.File }

func (unlockedFile) Lock(vfs.LockLevel) error   { return nil }
func (unlockedFile) Unlock(vfs.LockLevel) error { return nil }
