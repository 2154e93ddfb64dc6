package wiki

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/search"
)

// Limits on a search. A full page of results fits in what hosts pass on to a model.
const (
	DefaultResults = 10
	maxResults     = 50
	maxQueryBytes  = 2000

	maxDescriptionBytes = 300
	maxTagsShown        = 10
)

// SearchRequest asks for the nodes that match.
type SearchRequest struct {
	Query  string         `json:"query,omitempty" jsonschema:"A title, keywords or a plain question, in at most 2000 bytes. Words in double quotes must appear together. Leave out to list nodes, newest first."`
	Type   string         `json:"type,omitempty" jsonschema:"Only nodes of this type."`
	Tag    string         `json:"tag,omitempty" jsonschema:"Only nodes with this tag, or one nested under it."`
	Folder string         `json:"folder,omitempty" jsonschema:"Only nodes in or below this folder."`
	Where  map[string]any `json:"where,omitempty" jsonschema:"Frontmatter keys, each with the value it must have or a list of choices. Also stale: true or false, and verified: true, false, human-reviewed or machine-confirmed."`
	Limit  int            `json:"limit,omitempty" jsonschema:"How many results: 10 by default, 50 at most."`
	Cursor string         `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result, with the same other arguments."`
}

// A SearchResult is one node that matches.
type SearchResult struct {
	Ref
	Type    string `json:"type,omitempty"`
	Path    string `json:"path"`
	Section string `json:"section,omitempty"`
	Snippet string `json:"snippet"`

	// These are from the Open Knowledge Format's keys.
	Description string   `json:"description,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Status      string   `json:"status,omitempty"`
	Stale       bool     `json:"stale,omitempty"`
	Trust       string   `json:"trust,omitempty"`
}

// SearchResults is a page of the nodes that match, the best first.
type SearchResults struct {
	Results []SearchResult `json:"results"`
	// Total counts the matches on all pages. With a phrase, it includes the nodes
	// that have its words and were not checked for it.
	Total      int      `json:"total"`
	Notes      []string `json:"notes,omitempty"`
	NextCursor string   `json:"next_cursor,omitempty"`
}

// Search ranks the nodes by a query, or without one by when they last changed.
func (w *Wiki) Search(ctx context.Context, request SearchRequest) (*SearchResults, error) {
	if len(request.Query) > maxQueryBytes {
		return nil, refuse("query", "it has %d bytes, and the limit is %d; keep the words that matter", len(request.Query), maxQueryBytes)
	}
	if request.Limit < 0 {
		return nil, refuse("limit", "%d is not allowed; give 1 to %d", request.Limit, maxResults)
	}
	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, err
	}
	scope, err := scopeOf(request)
	if err != nil {
		return nil, err
	}
	w.catalog.Refresh()
	matches := w.match(request.Query, scope)
	results := &SearchResults{Results: []SearchResult{}, Total: len(matches.hits)}
	p.advance(len(matches.hits), func(start int) int {
		return w.fill(ctx, results, matches, start, min(cmp.Or(request.Limit, DefaultResults), maxResults))
	})
	results.NextCursor = p.cursor()
	if results.Total == 0 {
		results.Notes = append(results.Notes, w.emptyFilters(request)...)
	}
	if request.Limit > maxResults && results.NextCursor != "" {
		results.note("A page has at most %d results.", maxResults)
	}
	if unread := len(w.catalog.Unreadable()); unread > 0 {
		results.note("Files that could not be read were not searched: %d. `okfwiki check` lists them.", unread)
	}
	return results, ctx.Err()
}

func (r *SearchResults) note(format string, arguments ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, arguments...))
}

// matches is what the index says of a query.
type matches struct {
	query   *search.Query
	hits    []search.Hit
	entries []*catalog.Entry // by Hit.Page
}

func (w *Wiki) match(text string, scope scope) (m matches) {
	w.catalog.Search(func(terms *catalog.Terms) {
		m.query, m.entries = search.Parse(text), terms.Entries
		m.hits = m.query.Match(terms, scope.filters)
	})
	m.hits = scope.narrow(w.catalog.Layout, m.hits, m.entries)
	for i, hit := range m.hits {
		if hit.Score == 0 {
			m.hits[i].Score = float64(m.entries[hit.Page].Modified)
		}
	}
	return m
}

// fill adds results from a place in the ranking on, and returns where it stopped.
func (w *Wiki) fill(ctx context.Context, results *SearchResults, m matches, start, limit int) (place int) {
	reader := w.store.Reader()
	defer reader.Close()
	var pages []search.Page
	for hit := range search.Best(m.hits) {
		if len(pages) == limit || ctx.Err() != nil {
			break
		}
		if place++; place <= start {
			continue
		}
		entry := m.entries[hit.Page]
		file, err := w.recent.skim(reader, entry)
		page := w.catalog.Page(entry, file)
		if err != nil || !m.query.Accepts(page) {
			results.Total--
			continue
		}
		pages = append(pages, page)
		results.Results = append(results.Results, resultOf(entry, page.Frontmatter, m.query.Snippet(hit, page)))
	}
	for _, correction := range m.query.Corrections(pages) {
		results.note("No node has %q, so it was corrected to %q.", correction.Typed, correction.Meant)
	}
	if m.query.HasPhrases() && (start > 0 || place < len(m.hits)) {
		results.note("The total is an upper bound: nodes are checked for a phrase one page of results at a time.")
	}
	return place
}

func resultOf(entry *catalog.Entry, fields okf.Fields, snippet search.Snippet) SearchResult {
	short := func(text string) string { return okf.OneLine(okf.Truncate(text, maxDescriptionBytes)) }
	result := SearchResult{
		Ref: Ref{entry.ID, entry.Title}, Type: entry.Type, Path: entry.Path, Section: snippet.Section, Snippet: snippet.Text,
		Description: short(fields.Text("description")), Status: short(fields.Text("status")), Stale: okf.IsPast(entry.StaleAfter, time.Now()),
	}
	tags := search.Tags(fields)
	for _, tag := range tags[:min(len(tags), maxTagsShown)] {
		result.Tags = append(result.Tags, short(tag))
	}
	if fields.Has("verified") {
		result.Trust = search.Trust(fields)
	}
	return result
}
