package ingest

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Sources is what raw/ holds, less what raw/.okfignore excludes.
type Sources struct {
	store.Listing
	ignore   *IgnoreList
	withheld *Withheld
}

// ListSources lists raw/, calling enter for each folder before it is read.
func ListSources(files *store.Store, enter func(dir string)) (s Sources, err error) {
	enter(store.RawDir)
	// To go on without the lists would ingest what someone meant to keep out.
	if s, err = readLists(files); err != nil {
		return s, err
	}
	s.Listing = files.List(store.RawDir, func(name string, isDir bool) bool {
		wanted := !IsLitter(path.Base(name)) && !s.ignore.matches(name, isDir)
		if wanted && isDir {
			enter(name)
		}
		return wanted
	})
	return s, nil
}

func readLists(files *store.Store) (s Sources, err error) {
	if s.ignore, err = ReadIgnoreList(files); err == nil {
		s.withheld, err = ReadWithheld(files)
	}
	return s, err
}

// IsLitter is true of the names that Office and operating systems leave about.
func IsLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX" || name == "Icon\r" ||
		strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini") ||
		strings.HasPrefix(name, "~") && strings.HasSuffix(name, ".tmp") || strings.HasSuffix(name, ":Zone.Identifier")
}

// FileOf returns the listed file that a source is, or is a part of.
func (s Sources) FileOf(source string) (store.Info, bool) {
	for name := range upwards(source) {
		if file, listed := s.Find(name); listed {
			return file, true
		}
	}
	return store.Info{}, false
}

// upwards yields a path and then each folder or archive that it lies in.
func upwards(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for strings.Contains(name, "/") && yield(name) {
			name = name[:strings.LastIndexByte(name, '/')]
		}
	}
}

// isAbsent reports whether a node's source is not there, and not merely out of sight.
func (s Sources) isAbsent(entry *catalog.Entry) bool {
	_, listed := s.FileOf(entry.Source)
	return entry.Source != "" && !listed && !s.ignore.matches(entry.Source, false) &&
		!slices.ContainsFunc(s.Passed, func(passed store.FileError) bool { return within(entry.Source, passed.Path) })
}

// Vanished reports whether a node's source is gone. A withheld one is not, as it
// is absent from every clone.
func (s Sources) Vanished(entry *catalog.Entry) bool {
	return s.isAbsent(entry) && !s.withheld.Has(entry.Source)
}

func within(name, dir string) bool {
	return strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}
