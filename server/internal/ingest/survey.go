package ingest

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A survey is what a run found before it began.
type survey struct {
	sources Sources
	// readable has the markdown first, so that it gets the better names.
	readable, others []store.Info
	orphans          []*catalog.Entry
	renames          renames
	// pageFiles has what browsers saved beside pages, by folder.
	pageFiles map[string][]store.Info
	// origins has the files outside the root that a dry run reads in place.
	origins map[string]string
	// images has the names of those that a dry run's sources use.
	images map[string]bool
}

func (r *run) surveySources(ctx context.Context) (err error) {
	r.images = map[string]bool{}
	var refreshing sync.WaitGroup
	defer refreshing.Wait()
	refreshing.Go(r.Catalog.Refresh)
	named := r.Paths
	if r.handed != nil {
		named = nil
	}
	unwritten, err := r.bringIn(ctx)
	if err != nil {
		return err
	}
	if r.sources, err = ListSources(r.Store, func(string) {}); err != nil {
		return err
	}
	r.known = r.Cache.Sources()
	for name := range r.known {
		if _, listed := r.sources.FileOf(name); !r.DryRun && !listed && !r.sources.withheld.Has(name) {
			r.Cache.DeleteSource(name)
		}
	}
	r.readable = make([]store.Info, 0, len(r.sources.Files))
	for _, file := range append(slices.Clip(r.sources.Files), unwritten...) {
		switch _, overlaid := r.origins[file.Path]; {
		case !r.covers(file.Path) || overlaid && !file.Modified.IsZero():
		case okf.IsMarkdown(file.Path):
			r.readable = append(r.readable, file)
		default:
			r.others = append(r.others, file)
		}
	}
	r.setAsidePageFiles(unwritten, func(name string) bool {
		refreshing.Wait()
		return r.Catalog.BoundTo(name) != nil
	})
	if err := r.findImports(ctx); err != nil {
		return err
	}
	refreshing.Wait()
	for _, entry := range r.Catalog.All() {
		if r.sources.isAbsent(entry) {
			r.orphans = append(r.orphans, entry)
		}
	}
	return r.checkNamed(named)
}

// findImports moves the files that an importer reads to the readable ones.
func (r *run) findImports(ctx context.Context) (err error) {
	r.others = slices.DeleteFunc(r.others, func(file store.Info) bool {
		reads := false
		if err == nil {
			reads, err = r.Pipeline.Reads(ctx, file.Path)
		}
		if reads {
			r.readable = append(r.readable, file)
		}
		return reads
	})
	return err
}

func (r *run) covers(name string) bool {
	return len(r.Paths)+len(r.Outside) == 0 || slices.ContainsFunc(r.Paths, func(dir string) bool { return within(name, dir) })
}

// checkNamed makes sure that no path which was asked for passes in silence.
func (r *run) checkNamed(named []string) error {
	for _, name := range named {
		_, err := r.Store.Stat(name)
		if errors.Is(err, fs.ErrNotExist) && name != store.RawDir &&
			!slices.ContainsFunc(r.orphans, func(orphan *catalog.Entry) bool { return within(orphan.Source, name) }) {
			return &store.FileError{Path: name, Err: fs.ErrNotExist}
		}
		if name != store.RawDir && r.sources.ignore.matches(name, err != nil) {
			r.skip(name, "ignored", "it is excluded by "+store.IgnoreFile, "remove its line there to ingest it")
		}
	}
	return nil
}

// read returns the bytes of a file in raw/.
func (r *run) read(reader *store.Reader, name string) (string, store.Stamp, error) {
	if err := checkName(name); err != nil {
		return "", 0, err
	}
	if r.handed != nil && r.DryRun {
		return r.handed.Text, 0, nil
	}
	if origin, outside := r.origins[name]; outside {
		bytes, err := readOutside(origin, name)
		return bytes, 0, err
	}
	bytes, info, err := reader.Read(name)
	return bytes, info.Stamp, err
}

func checkName(name string) error {
	if err := store.CheckPath(name); err != nil {
		return okf.Diagnostic{Code: "unusable-name", Message: "its name cannot be used: " + err.Error(), Remedy: "rename it"}
	}
	return nil
}

func (r *run) skip(name, code, message, remedy string) {
	j := job{Document: Document{Source: name, Status: Skipped}}
	j.report(okf.SeverityNote, code, message, remedy)
	r.add(j.Document)
}
