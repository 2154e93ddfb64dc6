package store

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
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
	w.group.SetLimit(runtime.GOMAXPROCS(0))
	r := s.Reader()
	defer r.Close()
	if folder, err := r.folder(dir); err != nil {
		w.pass(dir, err)
	} else {
		w.walk(folder, dir)
	}
	_ = w.group.Wait() // errors are in the listing
	slices.SortFunc(w.runs, func(a, b []Info) int { return strings.Compare(a[0].Path, b[0].Path) })
	slices.SortFunc(w.passed, func(a, b FileError) int { return strings.Compare(a.Path, b.Path) })
	return Listing{slices.Concat(w.runs...), w.passed}
}

type walker struct {
	wanted Filter
	asked  time.Time
	group  errgroup.Group
	mu     sync.Mutex
	// runs has sorted files with no folder between them, so that only the runs need sorting.
	runs   [][]Info
	passed []FileError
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
	w.passed = append(w.passed, FileError{name, Cause(err)})
}

func (w *walker) walk(folder *os.Root, dir string) {
	entries, err := readFolder(folder)
	if err != nil {
		w.pass(dir, err)
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return strings.Compare(pathStart(a), pathStart(b)) })
	files, prefix := make([]Info, 0, len(entries)), strings.TrimPrefix(dir+"/", "./")
	for _, entry := range entries {
		name := prefix + entry.Name()
		switch {
		case entry.Name()[0] == '.' || !w.wanted(name, entry.IsDir()):
		case entry.IsDir():
			w.add(files)
			files = files[len(files):]
			w.enter(folder, name)
		case entry.Mode().IsRegular():
			files = append(files, describe(name, entry, w.asked))
		case entry.Mode()&fs.ModeSymlink != 0:
			w.pass(name, ErrSymlink)
		default:
			w.pass(name, ErrIrregular)
		}
	}
	w.add(files)
}

// pathStart is what the paths of a file, or of all that is in a folder, begin with.
func pathStart(entry fs.FileInfo) string {
	if entry.IsDir() {
		return entry.Name() + "/"
	}
	return entry.Name()
}

func (w *walker) add(run []Info) {
	if len(run) > 0 {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.runs = append(w.runs, run)
	}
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
	opened, err := folder.OpenFile(".", readFlags, 0)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return opened.Readdir(-1)
}

// Find returns the listed file with the path.
func (l Listing) Find(name string) (Info, bool) {
	i, found := slices.BinarySearchFunc(l.Files, name, func(file Info, name string) int { return strings.Compare(file.Path, name) })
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
