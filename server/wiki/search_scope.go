package wiki

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/config"
	"github.com/okfwiki/okfwiki/server/internal/search"
)

const maxWhereValues = 100

// A scope is the nodes that a search is held to. The index applies the filters,
// and the catalog knows the rest.
type scope struct {
	filters []search.Filter
	folder  string // folded, with a slash at its end
	stale   []bool // the allowed answers, or nil for any
}

func scopeOf(request SearchRequest) (s scope, err error) {
	if folder := strings.Trim(path.Clean("/"+request.Folder), "/"); folder != "" {
		s.folder = okf.Fold(folder) + "/"
	}
	for key, value := range map[string]string{okf.KeyType: request.Type, "tags": request.Tag} {
		if value != "" {
			s.filters = append(s.filters, search.Where(key, okf.Text(value)))
		}
	}
	count := 0
	for _, key := range slices.Sorted(maps.Keys(request.Where)) {
		choices := okf.ValueOf(request.Where[key]).Entries()
		if count += len(choices); count > maxWhereValues {
			return s, refuse("where", "it has more than the limit of %d values", maxWhereValues)
		}
		if err := s.require(key, choices); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s *scope) require(key string, choices []okf.Value) error {
	if len(choices) == 0 || slices.ContainsFunc(choices, func(v okf.Value) bool { return v.Text == "" }) {
		return refuse("where", "%.100q needs a text, a number, true, false or a list of those; write a key within a key as outer.inner", key)
	}
	if !strings.EqualFold(key, "stale") {
		s.filters = append(s.filters, search.Where(key, choices...))
		return nil
	}
	for _, choice := range choices {
		stale, err := strconv.ParseBool(choice.Text)
		if err != nil {
			return refuse("where", "stale cannot be %.100q; allowed: true, false", choice.Text)
		}
		s.stale = append(s.stale, stale)
	}
	return nil
}

// emptyFilters tells of each filter that no node passes, since a slip of the pen
// there looks just like a wiki with nothing to say.
func (w *Wiki) emptyFilters(request SearchRequest) (notes []string) {
	check := func(name, value string, alone SearchRequest, hint func() string) {
		if s, _ := scopeOf(alone); value != "" && len(w.match("", s).hits) == 0 {
			notes = append(notes, fmt.Sprintf("No node has the %s %.100q.%s", name, value, hint()))
		}
	}
	inUse := func(what string, of func(*catalog.Entry) string) func() string {
		return func() string {
			used := map[string]bool{}
			for _, entry := range w.catalog.All() {
				used[of(entry)] = true
			}
			if delete(used, ""); len(used) == 0 {
				return ""
			}
			return " " + what + ": " + okf.Truncate(strings.Join(slices.Sorted(maps.Keys(used)), ", "), maxLineBytes) + "."
		}
	}
	none := func() string { return "" }
	check("type", request.Type, SearchRequest{Type: request.Type}, inUse("Types in use", func(e *catalog.Entry) string { return e.Type }))
	check("folder", request.Folder, SearchRequest{Folder: request.Folder}, inUse("Folders at the top", func(e *catalog.Entry) string {
		within := w.catalog.Layout.Within(e.Path)
		return within[:strings.IndexByte(within, '/')+1]
	}))
	check("tag", request.Tag, SearchRequest{Tag: request.Tag}, none)
	for _, key := range slices.Sorted(maps.Keys(request.Where)) {
		var choices []string
		for _, choice := range okf.ValueOf(request.Where[key]).Entries() {
			choices = append(choices, choice.Text)
		}
		check(okf.Truncate(key, maxNameBytes), strings.Join(choices, " or "), SearchRequest{Where: map[string]any{key: request.Where[key]}}, none)
	}
	return notes
}

// narrow drops the hits that are in another folder, or not as stale as asked.
func (s scope) narrow(layout config.Layout, hits []search.Hit, entries []*catalog.Entry) []search.Hit {
	now := time.Now()
	inFolder := func(name string) bool { return strings.HasPrefix(okf.Fold(name), s.folder) }
	return slices.DeleteFunc(hits, func(hit search.Hit) bool {
		entry := entries[hit.Page]
		return s.folder != "" && !inFolder(layout.Within(entry.Path)) && !inFolder(entry.Path) ||
			s.stale != nil && !slices.Contains(s.stale, okf.IsPast(entry.StaleAfter, now))
	})
}
