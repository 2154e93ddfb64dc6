package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Listing is what a folder holds at any depth, but for dot-files and
// dot-folders. Both lists are sorted by path.
type Listing struct {
	Files []Info
	// Passed holds the links, special files and unreadable folders.
	Passed []FileError
}

// A Filter says whether to list a file or to enter a folder. It is called from
// several goroutines, and for a folder before that is read.
type Filter func(name string, isDir bool) bool

// List lists a folder. A missing folder is empty.
func (s *Store) List(dir string, wanted Filter) Listing {
	w := walker{wanted: wanted, asked: time.Now()}
	w.group.SetLimit(runtime.GOMAXPROCS(0) - 1)
	r := s.Reader()
	defer r.Close()
	if folder, err := r.folder(dir); err != nil {
		w.pass(dir, err)
	} else {
		w.walk(folder, dir)
	}
	_ = w.group.Wait() // errors are in the listing
	slices.SortFunc(w.Files, func(a, b Info) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortFunc(w.Passed, func(a, b FileError) int { return cmp.Compare(a.Path, b.Path) })
	return w.Listing
}

type walker struct {
	wanted Filter
	asked  time.Time
	group  errgroup.Group
	mu     sync.Mutex
	Listing
}

func (w *walker) pass(name string, err error) {
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if named, ok := errors.AsType[*FileError](err); ok {
		name, err = named.Path, named.Err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.Passed = append(w.Passed, FileError{name, Cause(err)})
}

func (w *walker) walk(folder *os.Root, dir string) {
	entries, err := readFolder(folder)
	if err != nil {
		w.pass(dir, err)
	}
	files := make([]Info, 0, len(entries))
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.Name()[0] == '.' || !w.wanted(name, entry.IsDir()):
		case entry.IsDir():
			w.enter(folder, name)
		case entry.Mode().IsRegular():
			files = append(files, describe(name, entry, w.asked))
		case entry.Mode()&fs.ModeSymlink != 0:
			w.pass(name, ErrSymlink)
		default:
			w.pass(name, ErrIrregular)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.Files = append(w.Files, files...)
}

// enter walks a subfolder on a spare core, if there is one.
func (w *walker) enter(parent *os.Root, dir string) {
	folder, err := parent.OpenRoot(path.Base(dir))
	if err != nil {
		w.pass(dir, err)
		return
	}
	walk := func() error {
		w.walk(folder, dir)
		return folder.Close()
	}
	if !w.group.TryGo(walk) {
		_ = walk()
	}
}

func readFolder(folder *os.Root) ([]fs.FileInfo, error) {
	opened, err := folder.Open(".")
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return opened.Readdir(-1)
}

// Find returns the listed file with the path.
func (l Listing) Find(name string) (Info, bool) {
	i, found := slices.BinarySearchFunc(l.Files, name, func(file Info, name string) int { return cmp.Compare(file.Path, name) })
	if !found {
		return Info{}, false
	}
	return l.Files[i], true
}

// Has reports whether a file is listed.
func (l Listing) Has(name string) bool {
	_, found := l.Find(name)
	return found
}

// Names returns the names in one folder, or none if it cannot be read.
func (s *Store) Names(dir string) []string {
	r := s.Reader()
	defer r.Close()
	folder, err := r.folder(dir)
	if err != nil {
		return nil
	}
	opened, err := folder.Open(".")
	if err != nil {
		return nil
	}
	defer opened.Close()
	names, _ := opened.Readdirnames(-1)
	return names
}
