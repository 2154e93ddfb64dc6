package wiki

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/library"
)

const pageLibraryBytes = 16_000

// Paging is the argument of a request whose answer may come in parts.
type Paging struct {
	Cursor string `json:"cursor,omitempty" jsonschema:"The next_cursor of the last result."`
}

// Rest says how long a whole answer is, and how to get what a part leaves out.
type Rest struct {
	Total      int    `json:"total"`
	NextCursor string `json:"next_cursor,omitempty"`
}

func pageOfList[T any](request Paging, items []T) ([]T, Rest, error) {
	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, Rest{}, err
	}
	page := append([]T{}, pageBySize(p, items, pageLibraryBytes)...)
	return page, Rest{len(items), p.cursor()}, nil
}

func listText[T any](title string, items []T, rest Rest, describe func(T) string) string {
	var t text
	t.line("%s in all: %d.", title, rest.Total)
	bullets(&t, title, items, describe)
	t.more(rest.NextCursor)
	return t.String()
}

func (t *text) more(cursor string) {
	if cursor != "" {
		t.line("\nThis is a part. Call again with cursor %q for more.", cursor)
	}
}

// AreaList has the areas of a library.
type AreaList struct {
	Areas []string `json:"areas"`
}

func (l *AreaList) String() string { return "Areas: " + strings.Join(l.Areas, ", ") + "\n" }

// Areas lists the folders of permanent notes and of guidance.
func (w *Wiki) Areas(context.Context, struct{}) (*AreaList, error) { return &AreaList{w.areas()}, nil }

func (w *Wiki) areas() []string {
	areas := slices.Concat(w.foldersIn(library.Permanent), w.foldersIn(library.Guidance))
	if len(areas) == 0 {
		return library.StarterAreas()
	}
	slices.Sort(areas)
	return slices.Compact(areas)
}

// area takes an area's name in any letter case.
func (w *Wiki) area(name string) (string, error) {
	areas := w.areas()
	if at := slices.IndexFunc(areas, func(area string) bool { return okf.Fold(area) == okf.Fold(name) }); at >= 0 {
		return areas[at], nil
	}
	return "", refuse("area", "there is no area %.300q; choose from %s", name, okf.Truncate(strings.Join(areas, ", "), pageListBytes))
}

// A Project is a folder of the projects' folder that has a README.
type Project struct {
	Slug   string `json:"slug"`
	Readme string `json:"readme"`
}

// ProjectList has a page of projects.
type ProjectList struct {
	Projects []Project `json:"projects"`
	Rest
}

func (l *ProjectList) String() string {
	return listText("Projects", l.Projects, l.Rest, func(p Project) string { return p.Slug + ": " + p.Readme })
}

// Projects lists the projects by slug.
func (w *Wiki) Projects(_ context.Context, request Paging) (*ProjectList, error) {
	var projects []Project
	for _, slug := range w.foldersIn(library.Projects) {
		if readme, err := w.store.Stat(readmeOf(slug)); err == nil {
			projects = append(projects, Project{slug, readme.Path})
		}
	}
	page, rest, err := pageOfList(request, projects)
	return &ProjectList{page, rest}, err
}

func readmeOf(project string) string { return library.Projects + "/" + project + "/README.md" }

// A FleetingNote is a note in the inbox.
type FleetingNote struct {
	Path      string `json:"path"`
	LineCount int    `json:"line_count"`
	FirstLine string `json:"first_line"`
}

// FleetingList has a page of the inbox.
type FleetingList struct {
	Notes []FleetingNote `json:"notes"`
	Rest
}

func (l *FleetingList) String() string {
	return listText("Notes", l.Notes, l.Rest, func(n FleetingNote) string { return fmt.Sprintf("%s (%d lines): %s", n.Path, n.LineCount, n.FirstLine) })
}

// Fleeting lists the inbox by path, reading only the page's notes.
func (w *Wiki) Fleeting(_ context.Context, request Paging) (*FleetingList, error) {
	const perPage, maxFirstLineBytes = 80, 160
	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, err
	}
	names := w.filesIn(library.Fleeting, isListedNote)
	list := &FleetingList{Notes: []FleetingNote{}}
	for _, name := range pageByCount(p, names, perPage) {
		note := FleetingNote{Path: name}
		content, _, err := w.store.Read(name)
		if err != nil {
			note.FirstLine = "cannot be read: " + err.Error()
		} else {
			first, _, _ := strings.Cut(strings.TrimSpace(okf.Parse(content).Body), "\n")
			note.FirstLine = okf.Truncate(okf.OneLine(first), maxFirstLineBytes)
		}
		for range strings.Lines(content) {
			note.LineCount++
		}
		list.Notes = append(list.Notes, note)
	}
	list.Rest = Rest{len(names), p.cursor()}
	return list, nil
}

// isListedNote leaves out the README that explains a folder.
func isListedNote(name string) bool {
	return okf.IsMarkdown(name) && !strings.EqualFold(path.Base(name), "README.md")
}

// AreaRequest asks for an area's permanent notes.
type AreaRequest struct {
	Area string `json:"area" jsonschema:"One from list_areas."`
	Paging
}

// A PermanentNote has its file's name for a title.
type PermanentNote struct {
	Path  string `json:"path"`
	Title string `json:"title"`
	Area  string `json:"area"`
}

// PermanentList has a page of an area's notes.
type PermanentList struct {
	Notes []PermanentNote `json:"notes"`
	Rest
}

func (l *PermanentList) String() string {
	return listText("Notes", l.Notes, l.Rest, func(n PermanentNote) string { return n.Path })
}

// PermanentNotes lists an area's notes at any depth.
func (w *Wiki) PermanentNotes(_ context.Context, request AreaRequest) (*PermanentList, error) {
	area, err := w.area(request.Area)
	if err != nil {
		return nil, err
	}
	var notes []PermanentNote
	for _, name := range w.filesIn(w.spelt(library.Permanent+"/"+area), okf.IsMarkdown) {
		notes = append(notes, PermanentNote{name, okf.Stem(path.Base(name)), area})
	}
	page, rest, err := pageOfList(request.Paging, notes)
	return &PermanentList{page, rest}, err
}

// NoteRequest asks for a file's text.
type NoteRequest struct {
	Path string `json:"path" jsonschema:"From the library's top, as the search and list tools give it."`
	Paging
}

// A Note is a page of a file's text. Its total is in bytes.
type Note struct {
	Path    string `json:"path"`
	Content string `json:"content"`
	Rest
}

func (n *Note) String() string {
	var t text
	t.WriteString(n.Content)
	t.more(n.NextCursor)
	return t.String()
}

// Note returns a text file as it is, frontmatter included.
func (w *Wiki) Note(_ context.Context, request NoteRequest) (*Note, error) {
	return w.note(request, asIs)
}

func (w *Wiki) note(request NoteRequest, convert func(string) string) (*Note, error) {
	s, err := w.shelf()
	if err != nil {
		return nil, err
	}
	file, err := s.openExisting("path", request.Path)
	if err != nil {
		return nil, err
	}
	p, err := newPager(request.Cursor)
	if err != nil {
		return nil, err
	}
	content := convert(file.text)
	page := pageOfText(p, content)
	return &Note{file.path, page, Rest{len(content), p.cursor()}}, nil
}

// GuidanceRequest asks for the guidance on a topic.
type GuidanceRequest struct {
	Topic string `json:"topic" jsonschema:"The name of a file of guidance, such as code-review."`
	Paging
}

// Guidance returns the first file of guidance that is named for the topic.
func (w *Wiki) Guidance(ctx context.Context, request GuidanceRequest) (*Note, error) {
	var topics []string
	names := w.filesIn(library.Guidance, isListedNote)
	for _, name := range names {
		topics = append(topics, okf.Stem(path.Base(name)))
	}
	for _, form := range []func(string) string{asIs, library.Slug} {
		wanted := form(okf.Stem(request.Topic))
		if at := slices.IndexFunc(topics, func(topic string) bool { return form(topic) == wanted }); at >= 0 && wanted != "" {
			return w.Note(ctx, NoteRequest{names[at], request.Paging})
		}
	}
	return nil, refuse("topic", "there is no guidance on %.300q; the topics are [%s]", request.Topic, okf.Truncate(strings.Join(topics, ", "), pageListBytes))
}
