package wiki

import (
	"context"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/git"
	"github.com/okfwiki/okfwiki/server/internal/library"
	"github.com/okfwiki/okfwiki/server/internal/merge"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A workTree merges and writes the wiki's files for git, under the wiki's lock.
type workTree struct {
	wiki   *Wiki
	repo   *git.Repo
	writer *store.Writer
}

func (t workTree) Merges(name string) bool {
	layout := t.wiki.catalog.Layout
	return layout.IsNode(name) || name == layout.Log() || name == store.IgnoreFile || name == store.WithheldFile
}

func (t workTree) Merge(ctx context.Context, name, base, ours, theirs string) (string, bool) {
	lines := func(base, ours, theirs string, keepBoth bool) (string, bool) {
		return t.repo.MergeLines(ctx, base, ours, theirs, keepBoth)
	}
	// Git may have turned the line ends of the file on disk.
	if strings.Contains(ours, "\r\n") && !strings.Contains(base+theirs, "\r\n") {
		merged, ok := t.Merge(ctx, name, base, strings.ReplaceAll(ours, "\r\n", "\n"), theirs)
		return strings.ReplaceAll(merged, "\n", "\r\n"), ok
	}
	switch {
	case name == store.IgnoreFile || name == store.WithheldFile:
		return lines(base, ours, theirs, true)
	case name == t.wiki.catalog.Layout.Log():
		if base == "" && strings.HasPrefix(ours, store.NewLog) && strings.HasPrefix(theirs, store.NewLog) {
			base = store.NewLog
		}
		return merge.Appended(base, ours, theirs, lines)
	}
	merged, ok := merge.Nodes(base, ours, theirs, lines)
	if ok || !isCollectingNote(name) {
		return merged, ok
	}
	if base == "" {
		base = sharedOpening(ours, theirs)
	}
	if !onlyAdds(base, ours) || !onlyAdds(base, theirs) {
		return "", false
	}
	merged, ok = t.repo.MergePassages(ctx, base, ours, theirs)
	if library.IsPlan(name) && library.RepeatsASection(merged) {
		return "", false // two plans for one chapter
	}
	return merged, ok && okf.Parse(merged).Problem == nil
}

// isCollectingNote is true of a library's daily notes, notes on sources, list of
// projects and plans, to which everyone adds in the same places.
func isCollectingNote(name string) bool {
	return strings.HasPrefix(name, library.Fleeting+"/") || strings.HasPrefix(name, library.Literature+"/") ||
		name == library.ProjectIndex || library.IsPlan(name)
}

// sharedOpening returns the frontmatter and title of a note that two people began.
func sharedOpening(a, b string) string {
	title, _, _ := strings.Cut(okf.Parse(a).Body, "\n\n")
	if opening := strings.TrimSuffix(a, okf.Parse(a).Body) + title + "\n"; strings.HasPrefix(b, opening) {
		return opening
	}
	return ""
}

// onlyAdds reports whether a text has all the lines of a base that is not empty, in order.
func onlyAdds(base, text string) bool {
	rest := base
	for line := range strings.Lines(text) {
		rest = strings.TrimPrefix(rest, line)
	}
	return base != "" && rest == ""
}

func (t workTree) Read(name string) (string, error) {
	text, _, err := t.wiki.store.Read(name)
	return text, err
}

func (t workTree) Replace(before, after map[string]string) error {
	change := new(store.Change)
	for name, text := range after {
		if text != before[name] {
			change.Files = append(change.Files, store.File{Path: name, Text: text, Replaces: okf.HashText(before[name])})
		}
	}
	if len(change.Files) > 0 {
		t.writer.Commit(change)
	}
	return change.Err
}
