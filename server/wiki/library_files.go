package wiki

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// IsLibrary reports whether the root has a knowledge library's numbered folders.
func (w *Wiki) IsLibrary() bool {
	return slices.ContainsFunc(w.store.Names("."), config.IsLibraryFolder)
}

// A shelf is the files that the library's tools may reach, for one call.
type shelf struct {
	*Wiki
	isPlugins func(name string) bool
}

func (w *Wiki) shelf() (shelf, error) {
	_, plugins, err := w.roster()
	return shelf{w, func(name string) bool { return plugins.Owns(w.Root(), name) }}, err
}

// isOriginal also takes the spellings that macOS and Windows do for raw/.
func isOriginal(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return okf.Fold(strings.TrimRight(top, ". ")) == store.RawDir
}

func (s shelf) check(field, name string) error {
	switch err := checkPath(field, name); {
	case err != nil:
		return err
	case store.CheckPath(name) != nil:
		return refuse(field, "%q cannot be used: %v", name, store.CheckPath(name))
	case isOriginal(name):
		return refuse(field, "%q is an original in raw/, which may hold withheld text; find its node with search_wiki", name)
	case s.isPlugins(name):
		return refuse(field, "%q belongs to a plugin, which only the user can read or change", name)
	}
	return nil
}

// A textFile is a file as it was read. One that is not there has no revision.
type textFile struct{ path, text, revision string }

func (f textFile) exists() bool { return f.revision != "" }

// open reads a text file, which need not be there.
func (s shelf) open(field, name string) (textFile, error) {
	if err := s.check(field, name); err != nil {
		return textFile{}, err
	}
	content, _, err := s.store.Read(name)
	switch {
	case store.IsMissing(err):
		return textFile{path: name}, nil
	case err != nil:
		return textFile{}, catalog.Explain(name, err)
	case !utf8.ValidString(content) || strings.ContainsRune(content, 0):
		return textFile{}, refuse(field, "%q is not UTF-8 text; if it is a note, save it as UTF-8", name)
	}
	return textFile{name, content, okf.HashText(content)}, nil
}

func (s shelf) openExisting(field, name string) (textFile, error) {
	file, err := s.open(field, name)
	if err == nil && !file.exists() {
		err = refuse(field, "there is no file %q; give a path from the library's top, as the search and list tools do", name)
	}
	return file, err
}

// spelt gives each part of a path the spelling that it has on disk, so that no two
// names differ by letter case alone.
func (w *Wiki) spelt(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		names := w.store.Names(path.Join(".", strings.Join(parts[:i], "/")))
		if slices.Contains(names, part) {
			continue
		}
		folded := okf.Fold(part)
		if at := slices.IndexFunc(names, func(other string) bool { return okf.Fold(other) == folded }); at >= 0 {
			parts[i] = names[at]
		}
	}
	return strings.Join(parts, "/")
}

// filesIn lists the wanted files below a folder, by path.
func (w *Wiki) filesIn(dir string, wanted func(name string) bool) (names []string) {
	for _, file := range w.store.List(dir, func(name string, isDir bool) bool { return isDir || wanted(name) }).Files {
		names = append(names, file.Path)
	}
	return names
}

// foldersIn returns the sorted names of a folder's own folders.
func (w *Wiki) foldersIn(dir string) (names []string) {
	w.store.List(dir, func(name string, isDir bool) bool {
		if isDir {
			names = append(names, path.Base(name))
		}
		return false
	})
	slices.Sort(names)
	return names
}
