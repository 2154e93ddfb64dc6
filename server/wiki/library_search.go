package wiki

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/okfwiki/okfwiki/server/internal/library"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// NoteSearchRequest looks for lines.
type NoteSearchRequest struct {
	Query string `json:"query" jsonschema:"A regular expression, matched within one line. It is case-sensitive, unless it starts with (?i)."`
	Area  string `json:"area,omitempty" jsonschema:"Search only this area's permanent notes and guidance."`
	Paging
}

// A LineMatch is one line of a note.
type LineMatch struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// LineMatches has a page of lines, by path.
type LineMatches struct {
	Results []LineMatch `json:"results"`
	// Unread tells of the first few files that could not be searched.
	Unread     []string `json:"unread,omitempty"`
	NextCursor string   `json:"next_cursor,omitempty"`
}

func (m *LineMatches) String() string {
	var t text
	if len(m.Results) == 0 {
		t.line("No line matches. Start the query with (?i) to ignore letter case, or use search_wiki.")
	}
	for _, match := range m.Results {
		t.line("%s:%d: %s", match.Path, match.Line, match.Text)
	}
	bullets(&t, "Not searched", m.Unread, asIs)
	t.more(m.NextCursor)
	return t.String()
}

// SearchNotes finds the lines that match a regular expression.
func (w *Wiki) SearchNotes(ctx context.Context, request NoteSearchRequest) (*LineMatches, error) {
	const perPage, maxUnread = 50, 10
	s, shelfErr := w.shelf()
	p, cursorErr := newPager(request.Cursor)
	if err := errors.Join(shelfErr, cursorErr, checkFilled("query", request.Query), checkText("query", request.Query)); err != nil {
		return nil, err
	}
	pattern, err := library.CompilePattern(request.Query)
	if err != nil {
		return nil, refuse("query", `%.400v; put \ before a character that stands for itself, and use no look-around or back-reference`, err)
	}
	folders, err := s.searched(request.Area)
	if err != nil {
		return nil, err
	}
	found := s.grep(ctx, pattern, folders, p.place()+perPage+1) // one more shows that there is a next page
	if over := len(found.Unread) - maxUnread; over > 0 {
		found.Unread = append(found.Unread[:maxUnread], fmt.Sprintf("and %d more", over))
	}
	found.Results = append([]LineMatch{}, pageByCount(p, found.Results, perPage)...)
	found.NextCursor = p.cursor()
	return &found, ctx.Err()
}

// searched returns an area's folders or, for none, the "" that stands for all.
func (s shelf) searched(area string) ([]string, error) {
	if area == "" {
		return []string{""}, nil
	}
	area, err := s.area(area)
	return []string{s.spelt(library.Permanent + "/" + area), s.spelt(library.Guidance + "/" + area)}, err
}

// grep returns at least the first wanted matches. Batches start in order, so once
// enough are found no later one is needed.
func (s shelf) grep(ctx context.Context, pattern *library.Pattern, folders []string, wanted int) (all LineMatches) {
	s.notes.mu.Lock()
	defer s.notes.mu.Unlock()
	s.notes.refresh(s.store)
	var batches [][]listedNote
	var unlisted []string
	for _, folder := range folders {
		notes, passed := s.notes.in(folder)
		batches = slices.AppendSeq(batches, slices.Chunk(notes, 128))
		for _, failure := range passed {
			unlisted = append(unlisted, failure.Error())
		}
	}
	found := make([]LineMatches, len(batches))
	var count atomic.Int64
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < len(batches) && count.Load() < int64(wanted) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			found[i] = s.grepBatch(pattern, batches[i], wanted)
			count.Add(int64(len(found[i].Results)))
			return nil
		})
	}
	_ = group.Wait() // a file's trouble is in the result
	for _, batch := range found {
		all.Results, all.Unread = append(all.Results, batch.Results...), append(all.Unread, batch.Unread...)
	}
	all.Unread = append(all.Unread, unlisted...)
	return all
}

func (s shelf) grepBatch(pattern *library.Pattern, notes []listedNote, wanted int) (found LineMatches) {
	reader := s.store.Reader()
	defer reader.Close()
	for i, note := range notes {
		if note.gist != nil && !pattern.MayMatch(note.gist) || s.isPlugins(note.path) {
			continue
		}
		content, info, err := reader.Read(note.path)
		if err != nil && !store.IsMissing(err) {
			found.Unread = append(found.Unread, err.Error())
		} else if note.gist == nil && note.stamp.Vouches(info.Stamp) {
			notes[i].gist = library.GistOf(content)
		}
		for number, line := range pattern.Lines(content) {
			if found.Results = append(found.Results, LineMatch{note.path, number, line}); len(found.Results) == wanted {
				return found
			}
		}
	}
	return found
}
