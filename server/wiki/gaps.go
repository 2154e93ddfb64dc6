package wiki

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/okfwiki/okfwiki/server/internal/gaps"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
	"github.com/okfwiki/okfwiki/server/internal/store"
	"github.com/okfwiki/okfwiki/server/internal/watch"
)

// A Gap is something that the wiki lacks.
type Gap = gaps.Gap

// GapKinds lists the kinds of gap.
func GapKinds() (names []string) {
	for _, kind := range gaps.Kinds() {
		names = append(names, string(kind))
	}
	return names
}

// gapList keeps the gaps for as long as nothing that they depend on changes.
type gapList struct {
	mu             sync.Mutex
	tree           *watch.Tree // of raw/ and widgets/
	facts          gaps.Facts
	version, shape uint64
	found          []gaps.Found
}

func (l *gapList) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tree != nil {
		l.tree.Close()
	}
}

// findGaps expects the catalog to be fresh. The caller must not change the slice.
func (w *Wiki) findGaps() ([]gaps.Found, error) {
	l := &w.gaps
	l.mu.Lock()
	defer l.mu.Unlock()
	changed, enter := true, func(string) {}
	if w.options.Live {
		if l.tree == nil {
			l.tree = watch.New(w.Root())
		}
		changed, enter = l.tree.Drain().Any(), l.tree.Add
	}
	version, shape := w.catalog.Version(), w.catalog.Shape()
	reshaped := shape != l.shape || l.facts.Drifts == nil
	classifies := w.isTrained() || len(w.typeNames()) > 0
	// Time alone makes a node stale.
	if !changed && !reshaped && classifies == l.facts.Classifies && version == l.version && time.Since(l.facts.Now) < time.Minute {
		return l.found, nil
	}
	var tracing sync.WaitGroup
	if reshaped {
		tracing.Go(func() { l.facts.Links = gaps.Trace(w.graph) })
	}
	var err error
	if changed || reshaped {
		l.facts.Drifts, l.facts.Widgets, err = w.surveyFiles(enter)
	}
	if tracing.Wait(); err != nil {
		return nil, err
	}
	l.facts.Now, l.facts.Classifies, l.version, l.shape = time.Now(), classifies, version, shape
	l.found = gaps.Find(w.catalog.All(), l.facts)
	return l.found, nil
}

// surveyFiles looks at raw/ and widgets/, calling enter for each folder first.
func (w *Wiki) surveyFiles(enter func(string)) (drifts map[string]ingest.Drift, widgets map[string]bool, err error) {
	sources, err := ingest.ListSources(w.store, enter)
	if err != nil {
		return nil, nil, err
	}
	enter(store.WidgetsDir)
	widgets = map[string]bool{}
	for _, name := range w.store.Names(store.WidgetsDir) {
		widgets[store.WidgetsDir+"/"+name] = true
	}
	return w.idleIngester().Drifts(sources), widgets, nil
}

// A GapPage is some of the gaps, the most depended on first.
type GapPage struct {
	Gaps      []Gap             `json:"gaps"`
	GapCount  int               `json:"gap_count"`
	GapCounts map[gaps.Kind]int `json:"gap_counts"`
}

func (w *Wiki) pageOfGaps(p *pager, kind string, limit int) (GapPage, error) {
	if kind != "" && !slices.Contains(gaps.Kinds(), gaps.Kind(kind)) {
		return GapPage{}, refuse("kind", "%.100q is not a kind of gap; allowed: %s", kind, strings.Join(GapKinds(), ", "))
	}
	found, err := w.findGaps()
	if err != nil {
		return GapPage{}, err
	}
	page := GapPage{Gaps: []Gap{}, GapCount: len(found), GapCounts: map[gaps.Kind]int{}}
	for _, gap := range found {
		page.GapCounts[gap.Kind]++
	}
	if kind != "" {
		found = slices.DeleteFunc(slices.Clone(found), func(gap gaps.Found) bool { return gap.Kind != gaps.Kind(kind) })
	}
	for _, gap := range pageByCount(p, found, limit) {
		page.Gaps = append(page.Gaps, w.explain(gap))
	}
	return page, nil
}

func (w *Wiki) explain(gap gaps.Found) Gap {
	switch gap.Kind {
	case gaps.UnlinkedNode:
		return gap.Explain(w.likelyLinks(gap.Node))
	case gaps.DoubtfulType:
		return gap.Explain(nil).Offering(w.typeNames())
	default:
		return gap.Explain(nil)
	}
}

// GapsRequest asks for the gaps, or for those of one kind.
type GapsRequest struct {
	Kind   string
	Limit  int
	Cursor string
}

// GapReport is a page of gaps.
type GapReport struct {
	GapPage
	NextCursor string `json:"next_cursor,omitempty"`
}

// Gaps returns what the wiki lacks.
func (w *Wiki) Gaps(_ context.Context, request GapsRequest) (*GapReport, error) {
	w.catalog.Refresh()
	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, err
	}
	page, err := w.pageOfGaps(p, request.Kind, request.Limit)
	return &GapReport{page, p.cursor()}, err
}

func (g GapPage) write(t *text) {
	t.line("\nGaps: %d", g.GapCount)
	for _, kind := range gaps.Kinds() {
		if count := g.GapCounts[kind]; count > 0 {
			t.line("  %s: %d", kind, count)
		}
	}
	for _, gap := range g.Gaps {
		t.line("\n[%s, score %d] %s\n  Why: %s\n  Once closed: %s\n  Prompt: %s", gap.Kind, gap.Score, gap.What, gap.Why, gap.Effect, gap.Prompt)
	}
}

func (r *GapReport) String() string {
	var t text
	if r.write(&t); r.NextCursor != "" {
		t.line("\nThere are more: repeat with --cursor %s, a higher --limit, or a --kind.", r.NextCursor)
	}
	return t.String()[1:]
}
