package wiki

import (
	"context"
	"errors"
	"fmt"
	"path"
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
	files, err := s.searched(request.Area)
	if err != nil {
		return nil, err
	}
	wanted := p.place() + perPage + 1 // one more shows that there is a next page
	found := s.grep(ctx, pattern, files.Files, wanted)
	for _, passed := range files.Passed {
		found.Unread = append(found.Unread, passed.Error())
	}
	if over := len(found.Unread) - maxUnread; over > 0 {
		found.Unread = append(found.Unread[:maxUnread], fmt.Sprintf("and %d more", over))
	}
	found.Results = append([]LineMatch{}, pageByCount(p, found.Results, perPage)...)
	found.NextCursor = p.cursor()
	return &found, ctx.Err()
}

func (s shelf) searched(area string) (all store.Listing, err error) {
	folders := []string{"."}
	if area != "" {
		if area, err = s.area(area); err != nil {
			return all, err
		}
		folders = []string{s.spelt(library.Permanent + "/" + area), s.spelt(library.Guidance + "/" + area)}
	}
	for _, folder := range folders {
		listed := s.store.List(folder, func(name string, isDir bool) bool {
			if isDir {
				return !isOriginal(name) && path.Base(name) != "node_modules"
			}
			return library.IsNote(name)
		})
		all.Files, all.Passed = append(all.Files, listed.Files...), append(all.Passed, listed.Passed...)
	}
	return all, nil
}

// grep returns at least the first wanted matches. Batches start in order, so once
// enough are found no later one is needed.
func (s shelf) grep(ctx context.Context, pattern *library.Pattern, files []store.Info, wanted int) (all LineMatches) {
	batches := slices.Collect(slices.Chunk(files, 128))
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
	return all
}

func (s shelf) grepBatch(pattern *library.Pattern, files []store.Info, wanted int) (found LineMatches) {
	reader := s.store.Reader()
	defer reader.Close()
	for _, file := range files {
		if s.isPlugins(file.Path) {
			continue
		}
		content, _, err := reader.Read(file.Path)
		if err != nil && !store.IsMissing(err) {
			found.Unread = append(found.Unread, err.Error())
		}
		for number, line := range pattern.Lines(content) {
			if found.Results = append(found.Results, LineMatch{file.Path, number, line}); len(found.Results) == wanted {
				return found
			}
		}
	}
	return found
}
