package wiki

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/cache"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/gaps"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// gapList keeps the gaps current with the nodes, their sources and their widgets.
type gapList struct {
	mu   sync.Mutex
	tree *watch.Tree // of raw/ and widgets/
	list *gaps.List
	// mark and notice say how far the catalog and the cache have been followed.
	mark   catalog.Mark
	notice cache.Notice
	// facts has no Drifts until the files have been surveyed.
	facts gaps.Facts
}

func (l *gapList) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tree != nil {
		l.tree.Close()
	}
}

// announceGaps tells every process of those that only an ingest can find: conflicts,
// and parts that have left their archive. The report may be nil.
func (w *Wiki) announceGaps(report *Report) {
	wasInArchive := func(orphan ingest.Orphan) bool {
		_, err := w.store.Stat(orphan.Source)
		return errors.Is(err, syscall.ENOTDIR) // its path leads through a file
	}
	if report != nil && (report.Counts[ingest.Conflict] > 0 || slices.ContainsFunc(report.Orphans, wasInArchive)) {
		w.cache.Announce()
	}
}

// withGaps expects the catalog to be fresh. Other calls may write meanwhile: the list
// then sees some of their work early, and goes over it again with the next changes.
func (w *Wiki) withGaps(read func(*gaps.List)) error {
	l := &w.gaps
	l.mu.Lock()
	defer l.mu.Unlock()
	surveyedAll, err := w.followGaps()
	if err != nil {
		return err
	}
	classifies := w.isTrained() || len(w.typeNames()) > 0
	// Time alone makes a node stale.
	rankAll := surveyedAll || classifies != l.facts.Classifies || time.Since(l.facts.Now) > time.Minute
	if rankAll {
		l.facts.Now, l.facts.Classifies = time.Now(), classifies
	}
	l.list.Rank(l.facts, rankAll)
	read(l.list)
	return nil
}

// followGaps brings the links, and the facts about files, up to date.
func (w *Wiki) followGaps() (surveyedAll bool, err error) {
	l := &w.gaps
	files, enter := watch.Changes{Rescan: true}, func(string) {}
	if w.options.Live {
		if l.tree == nil {
			l.tree = watch.New(w.Root())
		}
		files, enter = l.tree.Drain(), l.tree.Add
	}
	if notice := w.cache.Notice(); notice != l.notice {
		l.notice, files.Rescan = notice, true
	}
	nodes, mark, hasAll := w.catalog.Since(l.mark)
	l.mark = mark
	if !hasAll {
		var tracing sync.WaitGroup
		defer tracing.Wait()
		tracing.Go(func() { l.list = gaps.NewList(w.graph) })
		return true, w.surveyFiles(enter)
	}
	l.list.Follow(nodes)
	if !files.Rescan && l.facts.Drifts != nil && w.surveyChanges(nodes, files.Files) {
		return false, nil
	}
	return true, w.surveyFiles(enter)
}

// surveyFiles looks at raw/ and widgets/, calling enter for each folder first.
func (w *Wiki) surveyFiles(enter func(string)) error {
	facts := &w.gaps.facts
	facts.Drifts = nil // so that a failure is tried again
	sources, err := ingest.ListSources(w.store, enter)
	if err != nil {
		return err
	}
	enter(store.WidgetsDir)
	facts.Drifts, facts.Widgets = w.idleIngester().Drifts(sources), map[string]bool{}
	for _, name := range w.store.Names(store.WidgetsDir) {
		facts.Widgets[store.WidgetsDir+"/"+name] = true
	}
	return nil
}

// surveyChanges looks only at what has changed, and returns false if that is not enough.
func (w *Wiki) surveyChanges(nodes []catalog.Change, files []string) bool {
	l := &w.gaps
	var entries []*catalog.Entry
	for _, change := range nodes {
		delete(l.facts.Drifts, change.Path)
		if entry := w.catalog.At(change.Path); entry != nil {
			entries = append(entries, entry)
		}
	}
	for _, name := range files {
		switch top, _, _ := strings.Cut(name, "/"); {
		case name == store.IgnoreFile || name == store.WithheldFile || name == store.RawDir || name == store.WidgetsDir:
			return false
		case ingest.IsLitter(path.Base(name)):
		case top == store.WidgetsDir:
			_, err := w.store.Stat(name)
			l.facts.Widgets[name] = !store.IsMissing(err)
			entries = append(entries, w.catalog.Find(catalog.ByWidget, strings.TrimSuffix(path.Base(name), ".html"))...)
		case top == store.RawDir && okf.IsMarkdown(name):
			entries = append(entries, w.catalog.Find(catalog.ByPlace, okf.Stem(name))...)
		case top == store.RawDir: // it may be an archive
			return false
		}
	}
	if len(entries) == 0 {
		return true
	}
	drifts, ok := w.idleIngester().DriftsOf(entries)
	for _, entry := range entries {
		delete(l.facts.Drifts, entry.Path)
		l.list.Reconsider(entry.Path)
	}
	maps.Copy(l.facts.Drifts, drifts)
	return ok
}
