package data

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/views/data/naming"
	"github.com/okfwiki/okfwiki/server/internal/views/data/notes"
)

// maxFiles is for each of data/ and raw/.
const maxFiles = 200

// A place is a data file, as it was last seen.
type place struct {
	// name is relative to the root, unless the file is outside it.
	name, absolute     string
	isSheet, isOutside bool
	// stamps is of the file, its write-ahead log and its catalog.
	stamps stamps
}

type stamps [3]store.Stamp

// absent is the stamp of a file that is not there.
const absent store.Stamp = 1

func (s stamps) isSure() bool { return !slices.Contains(s[:], 0) }

func hasExtension(name, extensions string) bool {
	extension := path.Ext(name)
	return extension != "" && naming.Among(strings.ToLower(extension), extensions) && !strings.HasPrefix(path.Base(name), "~$") // Excel's lock
}

func isSheet(name string) bool    { return hasExtension(name, ".csv .tsv .xlsx") }
func isDatabase(name string) bool { return hasExtension(name, ".db .sqlite .sqlite3") }

func stampOf(info store.Info, err error) store.Stamp {
	if store.IsMissing(err) {
		return absent
	}
	return info.Stamp
}

func statOutside(name string) (store.Info, error) {
	asked := time.Now()
	file, err := os.Stat(name)
	if err != nil {
		return store.Info{}, err
	}
	return store.Info{Size: file.Size(), Stamp: store.StampOf(file, asked)}, nil
}

// find returns the data files, and tells of those that it passes over.
func (s *Sources) find(ctx context.Context) (places []place, passed []okf.Diagnostic) {
	listing := s.options.Store.List(store.DataDir, func(name string, isDir bool) bool { return isDir || isSheet(name) || isDatabase(name) })
	var names []string
	for _, info := range listing.Files {
		names = append(names, info.Path)
	}
	for _, failure := range listing.Passed {
		passed = append(passed, catalog.Explain(failure.Path, &failure))
	}
	inRaw, err := s.sheetsInRaw(ctx)
	if err != nil {
		passed = append(passed, catalog.Explain(store.RawDir, err))
	}
	reader := s.options.Store.Reader()
	defer reader.Close()
	for _, names := range [][]string{names, inRaw} {
		if len(names) > maxFiles {
			passed = append(passed, okf.Diagnostic{
				Severity: okf.SeverityWarning, Code: "too-many-files", Path: names[maxFiles], Remedy: "keep those that you chart in data/, and fewer of them",
				Message: fmt.Sprintf("only %d data files in a folder are read, and this is the first that is not", maxFiles),
			})
		}
		for _, name := range names[:min(len(names), maxFiles)] {
			p := place{name: name, absolute: filepath.Join(s.options.Store.Dir(), filepath.FromSlash(name)), isSheet: isSheet(name)}
			if p.stamps = (stamps{stampOf(reader.Stat(name)), absent, stampOf(reader.Stat(notes.Beside(name)))}); !p.isSheet {
				p.stamps[1] = stampOf(reader.Stat(name + "-wal"))
			}
			if p.stamps[0] != absent {
				places = append(places, p)
			}
		}
	}
	if s.options.Database == "" {
		return places, passed
	}
	named, err := outside(s.options.Database, places)
	if err != nil {
		passed = append(passed, okf.Diagnostic{
			Severity: okf.SeverityError, Code: "no-database", Path: s.options.Database,
			Message: store.Cause(err).Error(), Remedy: "set SQLITE_PATH to a SQLite file, or unset it",
		})
	}
	return append(named, places...), passed
}

// outside returns the database that the user named, unless it is among the others. It is theirs, so links to it are followed.
func outside(name string, others []place) ([]place, error) {
	absolute, err := filepath.Abs(name)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	var file fs.FileInfo
	if err == nil {
		file, err = os.Stat(absolute)
	}
	if err != nil || slices.ContainsFunc(others, func(p place) bool {
		other, err := os.Lstat(p.absolute)
		return !p.isSheet && err == nil && os.SameFile(file, other)
	}) {
		return nil, err
	}
	// Readers of a view are shown its source, and have no need of the server's folders.
	return []place{{name: filepath.Base(absolute), absolute: absolute, isOutside: true, stamps: stamps{
		stampOf(statOutside(absolute)), stampOf(statOutside(absolute + "-wal")), stampOf(statOutside(notes.Beside(absolute))),
	}}}, nil
}

// rawSheets has the sheets that nodes are bound to. Going by the nodes spares a walk
// of raw/, and leaves out what the stages have yet to pass.
type rawSheets struct {
	names []string
	mark  catalog.Mark
}

func (s *Sources) sheetsInRaw(ctx context.Context) (names []string, err error) {
	changes, mark, hasAll := s.options.Catalog.Since(s.raw.mark)
	if s.raw.mark = mark; !hasAll || slices.ContainsFunc(changes, func(c catalog.Change) bool { return c.Renamed }) {
		s.raw.names = nil
		for _, entry := range s.options.Catalog.All() {
			if isSheet(entry.Source) && strings.HasPrefix(entry.Source, store.RawDir+"/") && store.CheckPath(entry.Source) == nil {
				s.raw.names = append(s.raw.names, entry.Source)
			}
		}
		slices.Sort(s.raw.names)
		s.raw.names = slices.Compact(s.raw.names)
	}
	if len(s.raw.names) == 0 {
		return nil, nil
	}
	ignored, err := ingest.ReadIgnoreList(s.options.Store)
	isWithheld := func(string) bool { return false }
	if err == nil && s.options.Withheld != nil {
		isWithheld, err = s.options.Withheld(ctx)
	}
	if err != nil {
		return nil, err
	}
	for _, name := range s.raw.names {
		if len(names) <= maxFiles && !ignored.Excludes(name) && !isWithheld(name) {
			names = append(names, name)
		}
	}
	return names, nil
}
