package wiki

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/library"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// maxInlineBytes is the most that teach_start gives of one file, and roughly of a page.
const maxInlineBytes = 40_000

// workspace returns the folder of a project's course, which need not be there yet.
func (w *Wiki) workspace(project string) (string, error) {
	if err := checkName("project", project); err != nil {
		return "", err
	}
	if _, err := w.store.Stat(readmeOf(project)); err != nil {
		return "", refuse("project", "there is no %s; choose from list_projects, or make the project with create_note", readmeOf(project))
	}
	return library.Workspace(project), nil
}

// taught lists the allowed files in one folder of a workspace, by their paths within it.
func (w *Wiki) taught(workspace, folder string) []string {
	names := []string{}
	for _, name := range w.filesIn(workspace+folder, func(name string) bool { return library.MediaType(name[len(workspace):]) != "" }) {
		names = append(names, name[len(workspace):])
	}
	return names
}

// starterAssets returns the assets that a workspace is to get: none if it has any.
func (s shelf) starterAssets(workspace string) (map[string]string, error) {
	assets, model := map[string]string{}, library.Workspace(library.ModelCourse)
	if len(s.taught(workspace, "assets")) > 0 {
		return assets, nil
	}
	for _, name := range s.taught(model, "assets") {
		file, err := s.openExisting("project", model+name)
		if err != nil {
			return nil, err
		}
		assets[name] = file.text
	}
	if len(assets) == 0 {
		return library.Assets(), nil
	}
	return assets, nil
}

// CourseRequest names a course.
type CourseRequest struct {
	Project string `json:"project" jsonschema:"A slug from list_projects."`
	Paging
}

// A CourseFile is a file's text, or else why that is left out.
type CourseFile struct {
	Path    string `json:"path"`
	Content string `json:"content,omitempty"`
	LeftOut string `json:"left_out,omitempty"`
}

// Teaching is what a model needs to go on with a course.
type Teaching struct {
	Instructions string `json:"instructions,omitempty"`
	Workspace    string `json:"workspace"`
	// Files has the README, the state files, the assets and the learning records,
	// newest first. Like the lists, it has paths from the workspace.
	Files      []CourseFile `json:"files"`
	Lessons    []string     `json:"lessons"`
	Reference  []string     `json:"reference"`
	NextCursor string       `json:"next_cursor,omitempty"`
}

func (c *Teaching) String() string {
	var t text
	t.line("%s\nworkspace: %s", c.Instructions, c.Workspace)
	bullets(&t, "Lessons", c.Lessons, asIs)
	bullets(&t, "Reference", c.Reference, asIs)
	for _, file := range c.Files {
		t.line("\n===== %s =====\n%s", file.Path, cmp.Or(file.LeftOut, file.Content))
	}
	t.more(c.NextCursor)
	return t.String()
}

// StartTeaching returns how to teach, and the state of a project's course.
func (w *Wiki) StartTeaching(_ context.Context, request CourseRequest) (*Teaching, error) {
	s, shelfErr := w.shelf()
	p, cursorErr := newPager(request.Cursor)
	workspace, err := w.workspace(request.Project)
	if err = errors.Join(shelfErr, cursorErr, err); err != nil {
		return nil, err
	}
	files, err := s.courseFiles(workspace)
	if err != nil {
		return nil, err
	}
	c := &Teaching{
		Workspace: workspace, Files: pageBySize(p, files, maxInlineBytes),
		Lessons: pageBySize(p, w.taught(workspace, "lessons"), pageListBytes), Reference: pageBySize(p, w.taught(workspace, "reference"), pageListBytes),
	}
	if c.NextCursor = p.cursor(); request.Cursor != "" {
		return c, nil
	}
	if c.Instructions, _, err = w.store.Read(library.OwnInstructions); store.IsMissing(err) {
		c.Instructions = library.Instructions
	} else if err != nil {
		return nil, catalog.Explain(library.OwnInstructions, err)
	}
	return c, nil
}

func (s shelf) courseFiles(workspace string) (files []CourseFile, err error) {
	starters, err := s.starterAssets(workspace)
	records := s.taught(workspace, "learning-records")
	slices.Reverse(records)
	for _, name := range slices.Concat([]string{"../README.md"}, library.StateFiles(), s.taught(workspace, "assets"), slices.Sorted(maps.Keys(starters)), records) {
		file, err := s.open("project", path.Join(workspace, name))
		entry := CourseFile{Path: name, Content: cmp.Or(file.text, starters[name])}
		switch {
		case err != nil:
			entry.LeftOut = err.Error()
		case len(entry.Content) > maxInlineBytes:
			entry.Content, entry.LeftOut = "", fmt.Sprintf("It has %d bytes; read it with get_note.", len(entry.Content))
		case !file.exists() && entry.Content == "":
			entry.LeftOut = "It is not written yet."
		}
		files = append(files, entry)
	}
	return files, err
}

// openTaught opens a file that a workspace may hold, and that need not be there.
func (s shelf) openTaught(project, name string) (file textFile, workspace string, err error) {
	if workspace, err = s.workspace(project); err != nil {
		return file, "", err
	}
	if library.MediaType(name) == "" {
		return file, "", refuse("path", "%.300q is not allowed in a workspace; give %s", name, library.WorkspaceRule)
	}
	file, err = s.open("path", s.spelt(workspace+name))
	return file, workspace, err
}
