package wiki

import (
	"cmp"
	"context"
	"path"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/library"
)

// NoteKinds lists the kinds of note that can be created.
func NoteKinds() []string {
	return []string{"fleeting", "literature", "permanent", "guidance", "project"}
}

// CreateNoteRequest makes a note.
type CreateNoteRequest struct {
	Kind       string `json:"kind" jsonschema:"The kind of note, which decides its folder."`
	AreaOrPath string `json:"area_or_path,omitempty" jsonschema:"For permanent and guidance, an area, with any subfolder. For literature, a category (books). For project, its slug (from the title)."`
	Title      string `json:"title" jsonschema:"Gives the file its name."`
	Content    string `json:"content" jsonschema:"The whole note, in markdown."`
}

// CreateNote writes a note where none is.
func (w *Wiki) CreateNote(ctx context.Context, request CreateNoteRequest) (*Written, error) {
	name, err := w.placeOf(request)
	if err != nil {
		return nil, err
	}
	return w.file(ctx, func(f *filing) error {
		file, err := f.open("area_or_path", w.spelt(name))
		if err != nil {
			return err
		}
		if file.exists() {
			return refuse("title", "%s exists already; change it with update_note, or choose another title", file.path)
		}
		f.written.Message = "Created the note."
		if folder := path.Dir(file.path); w.store.Names(folder) == nil {
			f.written.Message = "Created the note, in the new folder " + folder + "."
		}
		f.put(file, cmp.Or(request.Content, "# "+okf.OneLine(request.Title)+"\n"))
		return nil
	})
}

func (w *Wiki) placeOf(request CreateNoteRequest) (string, error) {
	slug, err := slugOf("title", request.Title)
	if err != nil {
		return "", err
	}
	below := func(top string) string {
		return strings.TrimSuffix(strings.TrimPrefix(request.AreaOrPath, top+"/"), "/")
	}
	switch request.Kind {
	case "fleeting":
		return library.Fleeting + "/" + slug + ".md", nil
	case "literature":
		return library.Literature + "/" + cmp.Or(below(library.Literature), library.DefaultCategory) + "/" + slug + ".md", nil
	case "project":
		project := cmp.Or(below(library.Projects), slug)
		return readmeOf(project), checkName("area_or_path", project)
	case "permanent", "guidance":
		top := library.Permanent
		if request.Kind == "guidance" {
			top = library.Guidance
		}
		area, subfolder, _ := strings.Cut(below(top), "/")
		if area == "" {
			return "", refuse("area_or_path", "a %s note needs an area: one of %s, or a new one", request.Kind, strings.Join(w.areas(), ", "))
		}
		known, _ := w.area(area)
		return top + "/" + strings.TrimSuffix(cmp.Or(known, area)+"/"+subfolder, "/") + "/" + slug + ".md", nil
	}
	return "", refuse("kind", "%.100q is not one of %s", request.Kind, strings.Join(NoteKinds(), ", "))
}

func slugOf(field, title string) (string, error) {
	if slug := library.Slug(title); slug != "" {
		return slug, nil
	}
	return "", refuse(field, "%.300q has no letter or digit to make a file name of", title)
}

// UpdateNoteRequest replaces a note.
type UpdateNoteRequest struct {
	Path    string `json:"path" jsonschema:"An existing note."`
	Content string `json:"content" jsonschema:"Its whole new text, frontmatter included."`
}

// UpdateNote replaces a note's text, and keeps what was recorded on it.
func (w *Wiki) UpdateNote(ctx context.Context, request UpdateNoteRequest) (*Written, error) {
	return w.file(ctx, func(f *filing) error {
		file, err := f.openExisting("path", request.Path)
		if err != nil {
			return err
		}
		if !library.IsNote(file.path) || strings.EqualFold(file.path, w.catalog.Layout.Log()) {
			return refuse("path", "%q is not a note; only markdown, .txt and the HTML in %s can be replaced, and not the log", file.path, library.Publications)
		}
		return f.replace(file, request.Content)
	})
}

// FleetingRequest captures a thought.
type FleetingRequest struct {
	Content string `json:"content" jsonschema:"The thought, in markdown. [[book-slug]] links it to a book."`
	Anchor  string `json:"anchor,omitempty" jsonschema:"A position in an EPUB."`
}

// AppendFleeting adds a block to the inbox's note for today, in UTC.
func (w *Wiki) AppendFleeting(ctx context.Context, request FleetingRequest) (*Written, error) {
	if err := checkFilled("content", request.Content); err != nil {
		return nil, err
	}
	return w.file(ctx, func(f *filing) error {
		now := time.Now().UTC()
		file, err := f.open("content", library.DailyNote(now))
		if err != nil {
			return err
		}
		f.written.Message = "Added to today's note."
		f.put(file, library.AddThought(file.text, request.Content, request.Anchor, now))
		return nil
	})
}
