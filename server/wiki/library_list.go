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
	reader := w.store.Reader()
	defer reader.Close()
	list := &FleetingList{Notes: []FleetingNote{}}
	for _, name := range pageByCount(p, names, perPage) {
		note := FleetingNote{Path: name}
		content, _, err := reader.Read(name)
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
