package ingest

import (
	"cmp"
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

// An origin is a file or folder outside the root.
type origin struct {
	path  string
	files []outsideFile
	// passed has the links and special files, as paths within the origin.
	passed []string
}

// An outsideFile is a file to copy. within is "" if it was named itself.
type outsideFile struct {
	path, within string
	size         int64
}

// bringIn copies the run's outside paths into raw/, and adds the copies to its
// paths. A dry run copies nothing, and gets the files as they would be.
func (r *run) bringIn(ctx context.Context) (unwritten []store.Info, err error) {
	if r.handed != nil {
		return r.storeHanded(ctx)
	} else if len(r.Outside) == 0 {
		return nil, nil
	}
	outside := withPageFolders(r.Outside)
	origins := make([]origin, len(outside))
	for i, name := range outside {
		if origins[i], err = r.listOutside(name); err != nil {
			return nil, err
		}
	}
	copies, err := r.placeCopies(ctx, origins)
	if err != nil {
		return nil, err
	}
	sources := map[string]string{}
	for i, o := range origins {
		name := copies[o.path]
		// A page finds its folder by name, so that is of no use if either got another.
		if i >= len(r.Outside) && pageFolder(name+"/file", func(page string) bool { return slices.Contains(r.Paths, page) }) == "" {
			continue
		}
		r.Paths = append(slices.Clip(r.Paths), name)
		for _, within := range o.passed {
			r.skip(path.Join(name, within), "not-a-file", "it is a link or a special file, so it was not copied", "name the file itself")
		}
		for _, file := range o.files {
			if copied := path.Join(name, file.within); sources[copied] == "" {
				sources[copied], unwritten = file.path, append(unwritten, store.Info{Path: copied, Size: file.size})
			}
		}
	}
	if r.DryRun {
		r.origins = sources
		return unwritten, nil
	}
	return nil, r.copyIn(ctx, sources)
}

func (in *Ingester) listOutside(top string) (origin, error) {
	o := origin{path: top}
	err := filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		within := strings.Trim(filepath.ToSlash(strings.TrimPrefix(name, top)), "/")
		switch hidden := within != "" && IsLitter(entry.Name()); {
		case entry.IsDir() && (hidden || name == in.Store.Dir()):
			return fs.SkipDir
		case entry.IsDir() || hidden:
		case !entry.Type().IsRegular():
			o.passed = append(o.passed, within)
		default:
			info, err := entry.Info()
			if err != nil {
				return err
			}
			o.files = append(o.files, outsideFile{name, within, info.Size()})
		}
		return nil
	})
	return o, err
}

// readOutside reads the file that is to be copied to name.
func readOutside(origin, name string) (string, error) {
	info, err := os.Stat(origin)
	if err == nil {
		err = store.CheckSize(name, info.Size())
	}
	if err != nil {
		return "", err
	}
	bytes, err := os.ReadFile(origin)
	return string(bytes), err
}

// placeCopies returns each origin's place in raw/: the one it had before, or a
// free one, which it records.
func (r *run) placeCopies(ctx context.Context, origins []origin) (map[string]string, error) {
	copies, added, err := r.chooseCopies(origins)
	if err != nil || !added || r.DryRun {
		return copies, err
	}
	writer, err := r.Store.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer writer.Unlock()
	if copies, _, err = r.chooseCopies(origins); err != nil {
		return nil, err
	}
	text, _ := json.MarshalIndent(copies, "", "  ") // strings always encode
	return copies, writer.WriteState(originsFile, string(text)+"\n")
}

// chooseCopies never gives away the place of something of unknown origin, unless
// that turns out to be this very content.
func (r *run) chooseCopies(origins []origin) (copies map[string]string, added bool, err error) {
	text, err := r.Store.ReadState(originsFile)
	if err != nil || json.Unmarshal([]byte(cmp.Or(text, "{}")), &copies) != nil || copies == nil {
		return nil, false, fmt.Errorf("cannot read .okfwiki/%s; delete it, and earlier copies get new names", originsFile)
	}
	used, claimed := foldedNames(r.Store, store.RawDir), map[string]bool{}
	for _, name := range copies {
		claimed[okf.Fold(name)] = true
	}
	for _, o := range origins {
		if within(copies[o.path], store.RawDir) {
			continue
		}
		base, extension := strings.TrimLeft(filepath.Base(o.path), "."), ""
		if len(o.files) == 1 && o.files[0].within == "" {
			extension = path.Ext(base)
		}
		name := firstFree(path.Join(store.RawDir, strings.TrimSuffix(base, extension)), "-", func(stem string) bool {
			return claimed[okf.Fold(stem+extension)] || used[okf.Fold(stem+extension)] && !r.isCopy(stem+extension, o.files)
		}) + extension
		copies[o.path], claimed[okf.Fold(name)], added = name, true, true
	}
	return copies, added, nil
}

func (r *run) isCopy(name string, files []outsideFile) bool {
	return !slices.ContainsFunc(files, func(file outsideFile) bool {
		theirs, theirErr := readOutside(file.path, path.Join(name, file.within))
		ours, _, ourErr := r.Store.Read(path.Join(name, file.within))
		return theirErr != nil || ourErr != nil || theirs != ours
	})
}

// copyIn takes each copy's outside file, and commits those that differ, a few
// megabytes at a time.
func (r *run) copyIn(ctx context.Context, sources map[string]string) error {
	var changes []*store.Change
	size := 0
	failed := func(target string, err error) {
		r.add(Document{Source: target, Status: Failed, Diagnostics: []okf.Diagnostic{catalog.Explain(target, err)}})
	}
	for i, name := range slices.Sorted(maps.Keys(sources)) {
		copied := store.File{Path: name}
		old, _, missing := r.Store.Read(name)
		if missing == nil {
			copied.Replaces = okf.HashText(old)
		}
		var err error
		if copied.Text, err = readOutside(sources[name], name); err != nil {
			failed(name, err)
		} else if missing != nil || old != copied.Text {
			changes, size = append(changes, &store.Change{Files: []store.File{copied}}), size+len(copied.Text)
		}
		if len(changes) == 0 || i < len(sources)-1 && size < batchBytes*batchesAhead {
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
