package wiki

import (
	"context"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/git"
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
	case isAppendedNote(name) && ours != theirs:
		if base == "" {
			base = sharedOpening(ours, theirs)
		}
		if strings.HasPrefix(ours, base) && strings.HasPrefix(theirs, base) && base != "" {
			return merge.Appended(base, ours, theirs, lines)
		}
	}
	return merge.Nodes(base, ours, theirs, lines)
}

// isAppendedNote is true of a library's daily notes and notes on sources, to the
// end of which everyone adds.
func isAppendedNote(name string) bool {
	return strings.HasPrefix(name, "01-fleeting-notes/") || strings.HasPrefix(name, "02-literature-notes/")
}

// sharedOpening returns the paragraphs that two texts both start with.
func sharedOpening(a, b string) (opening string) {
	for paragraph := range strings.SplitAfterSeq(a, "\n\n") {
		if !strings.HasPrefix(b, opening+paragraph) {
			break
		}
		opening += paragraph
	}
	return strings.TrimSuffix(opening, "\n")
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
