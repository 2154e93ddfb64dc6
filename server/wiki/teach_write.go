package wiki

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/library"
)

// TeachFile names a file of a course.
type TeachFile struct {
	Project string `json:"project" jsonschema:"A slug from list_projects."`
	Path    string `json:"path" jsonschema:"Within the project's teach folder, such as lessons/0001-intro.html."`
}

// name also takes a path from the library's top, as list_lessons gives it.
func (t TeachFile) name() string { return strings.TrimPrefix(t.Path, library.Workspace(t.Project)) }

// TeachWriteRequest writes a file of a course.
type TeachWriteRequest struct {
	TeachFile
	Content string `json:"content" jsonschema:"The file's whole text."`
}

// WriteTeachFile makes or replaces a file. A workspace's first page or asset brings
// the starter assets with it.
func (w *Wiki) WriteTeachFile(ctx context.Context, request TeachWriteRequest) (*Written, error) {
	return w.file(ctx, func(f *filing) error {
		file, workspace, err := f.openTaught(request.Project, request.name())
		if err != nil {
			return err
		}
		if err := f.replace(file, request.Content); err != nil || file.exists() || path.Ext(file.path) == ".md" {
			return err
		}
		assets, err := f.starterAssets(workspace)
		return errors.Join(err, f.putMissing(workspace, assets))
	})
}

// putMissing writes those of the files that are neither there nor in this write.
func (f *filing) putMissing(folder string, files map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := f.open("path", f.spelt(folder+name))
		if err != nil {
			return err
		}
		if !file.exists() && okf.Fold(file.path) != okf.Fold(f.written.Path) {
			f.put(file, files[name])
		}
	}
	return nil
}

// TeachEditRequest changes part of a file of a course.
type TeachEditRequest struct {
	TeachFile
	Old string `json:"old" jsonschema:"Text that occurs exactly once in the file."`
	New string `json:"new" jsonschema:"What replaces it. May be empty."`
}

// EditTeachFile replaces one piece of text.
func (w *Wiki) EditTeachFile(ctx context.Context, request TeachEditRequest) (*Written, error) {
	return w.file(ctx, func(f *filing) error {
		file, _, err := f.openTaught(request.Project, request.name())
		if err != nil {
			return err
		}
		if !file.exists() {
			return refuse("path", "there is no file %q; make it with write_teach_file", file.path)
		}
		old, fresh := request.Old, request.New
		if parsed := okf.Parse(file.text); !strings.Contains(file.text, old) || !strings.Contains(old, "\n") {
			old, fresh = parsed.WithLineEnds(okf.Normalize(old)), parsed.WithLineEnds(okf.Normalize(fresh))
		}
		if at := strings.Index(file.text, old); old == "" || at < 0 {
			return refuse("old", "%.200q is not in the file; copy it exactly from get_note", request.Old)
		} else if at != strings.LastIndex(file.text, old) {
			return refuse("old", "%.200q occurs more than once; include more of the text around it", request.Old)
		}
		return f.replace(file, strings.Replace(file.text, old, fresh, 1))
	})
}

// PlanRequest saves the lessons that are planned for a part of a book.
type PlanRequest struct {
	BookSlug string `json:"book_slug" jsonschema:"The name of the book's note, such as deep-work. It names the project too."`
	Title    string `json:"title" jsonschema:"The book's title."`
	Author   string `json:"author" jsonschema:"The book's author."`
	Section  string `json:"section" jsonschema:"A chapter's name, or Whole book."`
	Plan     string `json:"plan" jsonschema:"The lessons, as a markdown list."`
	Why      string `json:"why,omitempty" jsonschema:"Why the reader wants to learn this, in their own words. The first call for a book needs it."`
}

// SaveLessonPlan adds or replaces a section of a book's plan, and makes its course
// if there is none.
func (w *Wiki) SaveLessonPlan(ctx context.Context, request PlanRequest) (*Written, error) {
	if err := errors.Join(checkName("book_slug", request.BookSlug), checkFilled("title", request.Title), checkFilled("plan", request.Plan)); err != nil {
		return nil, err
	}
	if strings.ContainsAny(request.BookSlug, "[]|#") {
		return nil, refuse("book_slug", "%q cannot be linked to; leave out [, ], | and #", request.BookSlug)
	}
	return w.file(ctx, func(f *filing) error {
		readme, err := f.open("book_slug", w.spelt(readmeOf(request.BookSlug)))
		if err != nil {
			return err
		}
		course := library.Course{Source: library.Source{Title: request.Title, Author: request.Author}, Slug: path.Base(path.Dir(readme.path)), Why: request.Why}
		if readme.exists() && !course.IsIn(readme.text) {
			return refuse("book_slug", "the project %q does not link to this book; if it is about the book, add [[%s]] to %s", course.Slug, course.Slug, readme.path)
		}
		plan, err := f.open("book_slug", library.Workspace(course.Slug)+"PLAN.md")
		if err != nil {
			return err
		}
		f.written.Message = "Saved the plan."
		f.put(plan, course.Plan(plan.text, request.Section, request.Plan))
		if plan.exists() && readme.exists() {
			return nil
		}
		return f.startCourse(course, readme)
	})
}

func (f *filing) startCourse(course library.Course, readme textFile) error {
	workspace := library.Workspace(course.Slug)
	if _, err := f.store.Stat(workspace + "MISSION.md"); err != nil && strings.TrimSpace(course.Why) == "" {
		return refuse("why", "a new course needs it; ask the reader why they want to learn from this book")
	}
	if !readme.exists() {
		index, err := f.open("book_slug", f.spelt(library.ProjectIndex))
		if err != nil {
			return err
		}
		f.put(readme, course.Readme())
		f.put(index, course.Index(index.text))
	}
	f.written.Message = "Made the course, and saved the plan."
	assets, err := f.starterAssets(workspace)
	return errors.Join(err, f.putMissing(workspace, course.State()), f.putMissing(workspace, assets))
}
