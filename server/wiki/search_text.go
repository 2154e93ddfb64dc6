package wiki

import (
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/library"
)

func (r SearchResult) describe() string {
	facts := []string{r.Ref.describe(), r.Path, r.Type, r.Status, r.Trust}
	if r.Stale {
		facts = append(facts, "stale")
	}
	for _, tag := range r.Tags {
		facts = append(facts, "#"+tag)
	}
	if start := strings.TrimSuffix(r.Snippet, "…"); start != "" && strings.Contains(r.Description, start) {
		r.Snippet = "" // it would only repeat the description
	} else if r.Section != "" {
		r.Snippet = "[" + r.Section + "] " + r.Snippet
	}
	return library.JoinPresent("\n", okf.OneLine(library.JoinPresent(", ", facts...)), r.Description, r.Snippet)
}

func (r *SearchResults) String() string {
	var t text
	t.line("Matching nodes: %d", r.Total)
	if r.Total == 0 {
		t.line("Try other words, or fewer quotes and filters.")
	}
	for _, note := range r.Notes {
		t.line("%s", note)
	}
	bullets(&t, "Results", r.Results, SearchResult.describe)
	if r.NextCursor != "" {
		t.line("\nThere are more: repeat with cursor %q.", r.NextCursor)
	}
	return t.String()
}
