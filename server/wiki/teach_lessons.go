package wiki

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/okfwiki/okfwiki/server/internal/library"
)

// A Lesson is a numbered page of a course.
type Lesson struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	Path   string `json:"path"`
	// URL is empty unless the wiki is served over HTTP.
	URL string `json:"url"`
}

// LessonList has a page of lessons.
type LessonList struct {
	Lessons []Lesson `json:"lessons"`
	Rest
}

func (l *LessonList) String() string {
	return listText("Lessons", l.Lessons, l.Rest, func(lesson Lesson) string {
		return fmt.Sprintf("%d. %s (%s) %s", lesson.Number, lesson.Title, lesson.Path, cmp.Or(lesson.URL, "has a url under `okfwiki serve`"))
	})
}

// Lessons lists a course's lessons in order. urlOf takes a path within the workspace.
func (w *Wiki) Lessons(request CourseRequest, urlOf func(name string) string) (*LessonList, error) {
	workspace, err := w.workspace(request.Project)
	if err != nil {
		return nil, err
	}
	reader := w.store.Reader()
	defer reader.Close()
	var lessons []Lesson
	for _, name := range w.taught(workspace, "lessons") {
		if number, isLesson := library.LessonNumber(name); isLesson {
			page, _, _ := reader.Read(workspace + name) // get_lesson tells why one cannot be read
			lessons = append(lessons, Lesson{number, cmp.Or(library.PageTitle(page), path.Base(name)), workspace + name, urlOf(name)})
		}
	}
	page, rest, err := pageOfList(request.Paging, lessons)
	return &LessonList{page, rest}, err
}

// Lesson returns a course's page as plain text.
func (w *Wiki) Lesson(_ context.Context, request NoteRequest) (*Note, error) {
	project, _, _ := strings.Cut(strings.TrimPrefix(request.Path, library.Projects+"/"), "/")
	if name, inside := strings.CutPrefix(request.Path, library.Workspace(project)); !inside || library.MediaType(name) != "text/html" {
		return nil, refuse("path", "%.300q is not a page of a course; give a path from list_lessons, or use get_note", request.Path)
	}
	return w.note(request, func(page string) string {
		title, words := library.PageText(page)
		if title == "" || strings.HasPrefix(words, title) {
			return words
		}
		return title + "\n" + words
	})
}

// CourseAsset returns any allowed file of a workspace, for a browser.
func (w *Wiki) CourseAsset(project, name string) (content, mediaType string, err error) {
	s, err := w.shelf()
	if err != nil {
		return "", "", err
	}
	file, _, err := s.openTaught(project, name)
	if err == nil && !file.exists() {
		err = refuse("path", "there is no file %q", file.path)
	}
	return file.text, library.MediaType(name), err
}
