package ingest

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Sources is what raw/ holds, less what raw/.okfignore excludes.
type Sources struct {
	store.Listing
	ignore *IgnoreList
}

// ListSources lists raw/, calling enter for each folder before it is read.
func ListSources(files *store.Store, enter func(dir string)) (s Sources, err error) {
	enter(store.RawDir)
	// To go on without the list would ingest what someone meant to keep out.
	if s.ignore, err = ReadIgnoreList(files); err != nil {
		return s, err
	}
	s.Listing = files.List(store.RawDir, func(name string, isDir bool) bool {
		wanted := !s.ignore.matches(name, isDir)
		if wanted && isDir {
			enter(name)
		}
		return wanted
	})
	return s, nil
}

// Vanished reports whether a node's source is gone, and not merely out of sight.
func (s Sources) Vanished(entry *catalog.Entry) bool {
	return entry.Source != "" && !s.Has(entry.Source) && !s.ignore.matches(entry.Source, false) &&
		!slices.ContainsFunc(s.Passed, func(passed store.FileError) bool { return within(entry.Source, passed.Path) })
}

func within(name, dir string) bool {
	return strings.HasPrefix(name, dir) && (len(name) == len(dir) || name[len(dir)] == '/')
}
