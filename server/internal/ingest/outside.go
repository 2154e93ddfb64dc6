package ingest

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// originsFile maps each path outside the root to its copy in raw/. Those paths
// mean nothing on another machine, so it is kept out of git.
const originsFile = "origins.json"

// An outsideFile is a file to copy. within is "" if it was named itself.
type outsideFile struct {
	origin, within string
	size           int64
}

// bringIn copies the run's outside paths into raw/, and adds the copies to its
// paths. A dry run copies nothing, and gets the files as they would be.
func (r *run) bringIn(ctx context.Context) (unwritten []store.Info, err error) {
	r.origins = map[string]string{}
	for _, origin := range r.Outside {
		files, passed, err := r.listOutside(origin)
		if err != nil {
			return nil, err
		}
		name, err := r.nameCopy(ctx, origin, files)
		if err != nil {
			return nil, err
		}
		r.Paths = append(slices.Clip(r.Paths), name)
		for _, within := range passed {
			r.skip(path.Join(name, within), "not-a-file", "it is a link or a special file, so it was not copied", "name the file itself")
		}
		if r.DryRun {
			for _, file := range files {
				r.origins[path.Join(name, file.within)] = file.origin
				unwritten = append(unwritten, store.Info{Path: path.Join(name, file.within), Size: file.size})
			}
		} else if err := r.copyIn(ctx, name, files); err != nil {
			return nil, err
		}
	}
	return unwritten, nil
}

func (r *run) listOutside(origin string) (files []outsideFile, passed []string, err error) {
	err = filepath.WalkDir(origin, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		within := strings.Trim(filepath.ToSlash(strings.TrimPrefix(name, origin)), "/")
		switch hidden := within != "" && entry.Name()[0] == '.'; {
		case entry.IsDir() && (hidden || name == r.Store.Dir()):
			return fs.SkipDir
		case entry.IsDir() || hidden:
		case !entry.Type().IsRegular():
			passed = append(passed, within)
		default:
			info, err := entry.Info()
			if err != nil {
				return err
			}
			files = append(files, outsideFile{name, within, info.Size()})
		}
		return nil
	})
	return files, passed, err
}

func readOutside(origin string) (string, error) {
	if info, err := os.Stat(origin); err == nil && info.Size() > store.MaxFileBytes {
		return "", store.ErrTooLarge
	}
	bytes, err := os.ReadFile(origin)
	return string(bytes), err
}

// nameCopy returns the origin's place in raw/: the one it had before, or a free
// one, which it records. Something of unknown origin is never replaced, but may
// turn out to be this very content.
func (r *run) nameCopy(ctx context.Context, origin string, files []outsideFile) (string, error) {
	var writer *store.Writer
	choose := func() (name string, copies map[string]string, err error) {
		text, err := r.Store.ReadState(originsFile)
		if copies = map[string]string{}; err != nil || text != "" && json.Unmarshal([]byte(text), &copies) != nil {
			return "", nil, fmt.Errorf("cannot read .okfwiki/%s; delete it, and earlier copies get new names", originsFile)
		}
		if name = copies[origin]; within(name, store.RawDir) {
			return name, nil, nil
		}
		base, extension := strings.TrimLeft(filepath.Base(origin), "."), ""
		if len(files) == 1 && files[0].within == "" {
			extension = path.Ext(base)
		}
		used := foldedNames(r.Store, store.RawDir)
		claimed := slices.Concat(slices.Collect(maps.Values(copies)), r.Paths)
		return firstFree(path.Join(store.RawDir, strings.TrimSuffix(base, extension)), "-", func(stem string) bool {
			name := stem + extension
			return slices.ContainsFunc(claimed, func(other string) bool { return okf.Fold(other) == okf.Fold(name) }) ||
				used[okf.Fold(name)] && !r.isCopy(name, files)
		}) + extension, copies, nil
	}
	name, copies, err := choose()
	if err != nil || copies == nil || r.DryRun {
		return name, err
	}
	if writer, err = r.Store.Lock(ctx); err != nil {
		return "", err
	}
	defer writer.Unlock()
	if name, copies, err = choose(); err != nil || copies == nil {
		return name, err
	}
	copies[origin] = name
	text, _ := json.MarshalIndent(copies, "", "  ") // strings always encode
	return name, writer.WriteState(originsFile, string(text)+"\n")
}

func (r *run) isCopy(name string, files []outsideFile) bool {
	return !slices.ContainsFunc(files, func(file outsideFile) bool {
		theirs, theirErr := readOutside(file.origin)
		ours, _, ourErr := r.Store.Read(path.Join(name, file.within))
		return theirErr != nil || ourErr != nil || theirs != ours
	})
}

// copyIn commits the files that differ from their copies, a few megabytes at a time.
func (r *run) copyIn(ctx context.Context, name string, files []outsideFile) error {
	var changes []*store.Change
	size := 0
	failed := func(target string, err error) {
		r.add(Document{Source: target, Status: Failed, Diagnostics: []okf.Diagnostic{catalog.Explain(target, err)}})
	}
	for i, file := range files {
		copied := store.File{Path: path.Join(name, file.within)}
		old, _, missing := r.Store.Read(copied.Path)
		if missing == nil {
			copied.Replaces = okf.HashText(old)
		}
		var err error
		if copied.Text, err = readOutside(file.origin); err != nil {
			failed(copied.Path, err)
		} else if missing != nil || old != copied.Text {
			changes, size = append(changes, &store.Change{Files: []store.File{copied}}), size+len(copied.Text)
		}
		if len(changes) == 0 || i < len(files)-1 && size < batchBytes*batchesAhead {
			continue
		}
		if err := r.Catalog.Commit(ctx, changes...); err != nil {
			return err
		}
		for _, change := range changes {
			if change.Err != nil {
				failed(change.Files[0].Path, change.Err)
			}
		}
		changes, size = nil, 0
	}
	return nil
}
