package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"syscall"
	"time"
)

// maxOpenFolders bounds the descriptors that one Reader holds.
const maxOpenFolders = 128

// readFlags has O_NONBLOCK, or Go spends four system calls on setting and clearing that.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK

// A Reader reads many files, keeping their folders open in between. It is for
// one goroutine and one task: it does not notice a folder being replaced.
type Reader struct {
	store   *Store
	folders map[string]*os.Root
}

// Reader returns a Reader, which the caller closes.
func (s *Store) Reader() *Reader { return &Reader{store: s, folders: map[string]*os.Root{}} }

// Read reads one file.
func (s *Store) Read(name string) (string, Info, error) {
	r := s.Reader()
	defer r.Close()
	return r.Read(name)
}

// Stat describes one file.
func (s *Store) Stat(name string) (Info, error) {
	r := s.Reader()
	defer r.Close()
	return r.Stat(name)
}

// Close closes the folders. The Reader can be used again.
func (r *Reader) Close() {
	for _, folder := range r.folders {
		_ = folder.Close() // nothing was written through the descriptor
	}
	clear(r.folders)
}

// IsMissing reports whether err says that there is no such file.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// folder opens a folder one level at a time. os.Root alone would follow a link
// that stays inside the root, such as one into .git.
func (r *Reader) folder(name string) (*os.Root, error) {
	if name == "." {
		return r.store.root, nil
	}
	if folder := r.folders[name]; folder != nil {
		return folder, nil
	}
	if !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
		return nil, &FileError{name, fs.ErrInvalid}
	}
	if len(r.folders) >= maxOpenFolders {
		r.Close()
	}
	parent, file, err := r.lstat(name)
	if err != nil {
		return nil, err
	}
	if !file.IsDir() {
		return nil, &FileError{name, syscall.ENOTDIR}
	}
	folder, err := parent.OpenRoot(path.Base(name))
	if err != nil {
		return nil, fileError(name, err)
	}
	r.folders[name] = folder
	return folder, nil
}

// lstat also returns the folder that holds the file, open until the next call.
func (r *Reader) lstat(name string) (*os.Root, fs.FileInfo, error) {
	folder, err := r.folder(path.Dir(name))
	if err != nil {
		return nil, nil, err
	}
	file, err := folder.Lstat(path.Base(name))
	if err != nil {
		return folder, nil, fileError(name, err)
	}
	if file.Mode()&fs.ModeSymlink != 0 {
		return folder, nil, &FileError{name, ErrSymlink}
	}
	return folder, file, nil
}

// regular is lstat for a file that must not be a folder, a pipe or a device.
func (r *Reader) regular(name string) (*os.Root, fs.FileInfo, error) {
	folder, file, err := r.lstat(name)
	if err == nil && !file.Mode().IsRegular() {
		return folder, nil, &FileError{name, ErrIrregular}
	}
	return folder, file, err
}

// Stat describes a regular file.
func (r *Reader) Stat(name string) (Info, error) {
	asked := time.Now()
	_, file, err := r.regular(name)
	if err != nil {
		return Info{}, err
	}
	return describe(name, file, asked), nil
}

// Read returns a file's bytes. Its Info is from before the reading, so that a
// write in between shows as a change later.
func (r *Reader) Read(name string) (string, Info, error) {
	asked := time.Now()
	text, file, err := r.read(name)
	if err != nil {
		return "", Info{}, err
	}
	return text, describe(name, file, asked), nil
}

var copyBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func (r *Reader) read(name string) (string, fs.FileInfo, error) {
	opened, file, err := r.open(name)
	if err != nil {
		return "", nil, err
	}
	defer opened.Close()
	if err := CheckSize(name, file.Size()); err != nil {
		return "", nil, err
	}
	buffer := copyBuffers.Get().(*[64 << 10]byte)
	defer copyBuffers.Put(buffer)
	var text strings.Builder
	text.Grow(int(file.Size()))
	if _, err := io.CopyBuffer(&text, io.LimitReader(opened, sizeLimit(name)+1), buffer[:]); err != nil {
		return "", nil, fileError(name, err)
	}
	if err := CheckSize(name, int64(text.Len())); err != nil {
		return "", nil, err
	}
	return text.String(), file, nil
}

func (r *Reader) open(name string) (*os.File, fs.FileInfo, error) {
	folder, file, err := r.regular(name)
	if err != nil {
		return nil, nil, err
	}
	opened, err := folder.OpenFile(path.Base(name), readFlags, 0)
	return opened, file, fileError(name, err)
}
