package wiki

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/okfwiki/okfwiki/server/internal/library"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// A listedNote is a file whose lines can be searched.
type listedNote struct {
	path  string
	stamp store.Stamp
	// gist is of the text that stamp stands for, or nil until a search has read that.
	gist library.Gist
}

// noteList keeps a library's notes between searches.
type noteList struct {
	mu     sync.Mutex
	tree   *watch.Tree
	notes  []listedNote // by path
	passed []store.FileError
}

// forget also stops watching, until the next search.
func (l *noteList) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tree != nil {
		l.tree.Close()
	}
	l.tree, l.notes, l.passed = nil, nil, nil
}

// refresh lists the notes again if any has changed. The caller holds the lock.
func (l *noteList) refresh(files *store.Store) {
	if l.tree == nil {
		l.tree = watch.New(files.Dir())
	}
	if changes := l.tree.Drain(); !changes.Rescan && !slices.ContainsFunc(changes.Files, library.IsNote) {
		return
	}
	l.tree.Add(".")
	listing := files.List(".", func(name string, isDir bool) bool {
		if !isDir {
			return library.IsNote(name)
		}
		enter := !isOriginal(name) && path.Base(name) != "node_modules"
		if enter {
			l.tree.Add(name)
		}
		return enter
	})
	old := l.notes
	l.notes, l.passed = make([]listedNote, len(listing.Files)), listing.Passed
	for i, file := range listing.Files {
		for len(old) > 0 && old[0].path < file.Path {
			old = old[1:]
		}
		if len(old) > 0 && old[0].path == file.Path && old[0].stamp.Vouches(file.Stamp) {
			l.notes[i] = old[0]
		} else {
			l.notes[i] = listedNote{path: file.Path, stamp: file.Stamp}
		}
	}
}

// in returns the notes below a folder, and what could not be listed there. With "" it returns all.
func (l *noteList) in(folder string) (notes []listedNote, passed []store.FileError) {
	if folder == "" {
		return l.notes, l.passed
	}
	for _, other := range l.passed {
		if strings.HasPrefix(other.Path+"/", folder+"/") || strings.HasPrefix(folder, other.Path+"/") {
			passed = append(passed, other)
		}
	}
	from := func(name string) int {
		i, _ := slices.BinarySearchFunc(l.notes, name, func(note listedNote, name string) int { return strings.Compare(note.path, name) })
		return i
	}
	return l.notes[from(folder+"/"):from(folder+string('/'+1))], passed
}
