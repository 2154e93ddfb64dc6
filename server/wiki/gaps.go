package wiki

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/gaps"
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
	var page GapPage
	var found []gaps.Found
	err := w.withGaps(func(list *gaps.List) {
		page.GapCounts = list.Counts()
		for _, count := range page.GapCounts {
			page.GapCount += count
		}
		matching := page.GapCount
		if kind != "" {
			matching = page.GapCounts[gaps.Kind(kind)]
		}
		start, _ := p.advance(matching, func(start int) int { return start + min(limit, matching) })
		found = firstOf(list.Find(gaps.Kind(kind), "", start), limit)
	})
	page.Gaps = w.explainAll(found)
	return page, err
}

func firstOf[T any](all iter.Seq[T], count int) (first []T) {
	for item := range all {
		if first = append(first, item); len(first) == count {
			break
		}
	}
	return first
}

func (w *Wiki) explainAll(found []gaps.Found) []Gap {
	explained := make([]Gap, len(found))
	for i, gap := range found {
		explained[i] = w.explain(gap)
	}
	return explained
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
