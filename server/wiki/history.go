package wiki

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/git"
	"github.com/okfwiki/okfwiki/server/internal/ingest"
)

// HistoryRequest asks who changed a node, when and how.
type HistoryRequest struct {
	ID     string `json:"id" jsonschema:"The node's id."`
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// A History is a page of a node's changes, newest first.
type History struct {
	ID         string         `json:"id"`
	Entries    []HistoryEntry `json:"history"`
	NextCursor string         `json:"next_cursor,omitempty"`
}

// A HistoryEntry is one commit or, with no Commit, all that is unsaved.
type HistoryEntry struct {
	Commit  string    `json:"commit_sha,omitempty"`
	Author  string    `json:"author,omitempty"`
	Time    time.Time `json:"time"`
	Message string    `json:"message"`
	Changes []string  `json:"changes"`
	// Diff is that of the body.
	Diff string `json:"diff,omitempty"`
}

// History returns a node's commits, through its moves.
func (w *Wiki) History(ctx context.Context, request HistoryRequest) (*History, error) {
	const perPage, maxBytes = 20, 16_000
	w.catalog.Refresh()
	repo, repoErr := w.repo(ctx)
	p, cursorErr := newPager(request.Cursor)
	entry, node, err := w.load("id", request.ID)
	if err = errors.Join(repoErr, cursorErr, err); err != nil {
		return nil, err
	}
	start := min(p.place(), 1<<20)
	unsaved := git.Revision{Subject: "Not saved yet", Time: node.Info.Modified, After: node.Text()}
	var reading sync.WaitGroup
	reading.Go(func() { unsaved.Before = repo.Saved(ctx, entry.Path) })
	revisions, err := repo.History(ctx, entry.Path, start+perPage+1)
	if reading.Wait(); err != nil {
		return nil, err
	}
	if okf.Normalize(unsaved.Before) != okf.Normalize(unsaved.After) {
		revisions = slices.Insert(revisions, 0, unsaved)
	}
	isWithheld := ingest.IsOfWithheld(node.Frontmatter)
	history := &History{ID: entry.ID, Entries: []HistoryEntry{}}
	p.advance(len(revisions), func(end int) int {
		for size := 0; end < len(revisions) && size < maxBytes && len(history.Entries) < perPage; end++ {
			described := describeRevision(revisions[end], isWithheld)
			history.Entries, size = append(history.Entries, described), size+encodedSize(described)
		}
		return end
	})
	history.NextCursor = p.cursor()
	return history, nil
}

// describeRevision shows no text from before a stage withheld the node's source.
func describeRevision(r git.Revision, isWithheld bool) HistoryEntry {
	const maxChanges, maxDiffBytes = 20, 3000
	entry := HistoryEntry{Commit: r.Commit, Author: r.Author, Time: r.Time.Truncate(time.Second), Message: okf.Truncate(r.Subject, maxLineBytes), Changes: []string{}}
	before, after := okf.Parse(okf.Normalize(r.Before)), okf.Parse(okf.Normalize(r.After))
	if r.From != "" {
		entry.Changes = append(entry.Changes, "moved from "+r.From)
	}
	switch {
	case r.Before == "":
		entry.Changes = append(entry.Changes, "created")
	case r.After == "":
		entry.Changes = append(entry.Changes, "deleted")
	case isWithheld && (!ingest.IsOfWithheld(before.Frontmatter) || !ingest.IsOfWithheld(after.Frontmatter)):
		entry.Changes = append(entry.Changes, "not shown, since a stage has withheld its source")
	default:
		entry.Changes = append(entry.Changes, changedKeys(before.Frontmatter, after.Frontmatter)...)
		if before.Body != after.Body {
			// A change of the redacting stage shows as one of the body, too.
			if entry.Changes = append(entry.Changes, "changed the text"); !isWithheld {
				entry.Diff = okf.Truncate(ingest.Diff("before", "after", before.Body, after.Body), maxDiffBytes)
			}
		}
	}
	if more := len(entry.Changes) - maxChanges; more > 0 {
		entry.Changes = append(entry.Changes[:maxChanges], fmt.Sprintf("and %d more", more))
	}
	return entry
}

func changedKeys(before, after okf.Fields) (changes []string) {
	const maxBytes = 300
	describers := map[string]func(okf.Value) string{
		okf.KeyFindings:  func(v okf.Value) string { return "a finding: " + describeFinding(okf.FindingOf(v)) },
		okf.KeyRules:     func(v okf.Value) string { return "a rule: " + describeRule(okf.RuleOf(v)) },
		okf.KeyPins:      func(v okf.Value) string { return "a view: " + okf.PinOf(v).Name },
		okf.KeyRelations: func(v okf.Value) string { return "a relation: " + describeRelation(okf.RelationOf(v)) },
	}
	seen := map[string]bool{okf.KeyIngested: true}
	for _, field := range slices.Concat(after, before) {
		old, now, describe := before.Get(field.Key), after.Get(field.Key), describers[field.Key]
		switch {
		case seen[field.Key] || old.Equal(now):
		case describe != nil:
			for _, side := range []struct {
				verb     string
				has, not okf.Value
			}{{"added ", now, old}, {"removed ", old, now}} {
				for _, record := range slices.DeleteFunc(slices.Clone(side.has.Entries()), okf.NewSet(side.not.Entries()...).Has) {
					changes = append(changes, okf.Truncate(side.verb+okf.OneLine(describe(record)), maxBytes))
				}
			}
		case after.Has(field.Key):
			changes = append(changes, okf.Truncate(okf.OneLine("set "+field.Key+": "+string(now.AppendJSON(nil))), maxBytes))
		default:
			changes = append(changes, "removed "+okf.OneLine(field.Key))
		}
		seen[field.Key] = true
	}
	return changes
}

func (h *History) String() string {
	var t text
	bullets(&t, "History of "+h.ID, h.Entries, func(e HistoryEntry) string {
		heading := strings.Join(strings.Fields(fmt.Sprintf("%s %s %.8s", e.Time.Format("2006-01-02 15:04"), e.Author, e.Commit)), " ")
		return strings.TrimSpace(strings.Join(slices.Concat([]string{heading + ": " + e.Message}, e.Changes, []string{e.Diff}), "\n"))
	})
	if h.NextCursor != "" {
		t.line("\nThere is more: call again with cursor %q.", h.NextCursor)
	}
	return t.String()
}
