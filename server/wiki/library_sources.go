package wiki

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/library"
)

// QuoteRequest files a quote.
type QuoteRequest struct {
	SourceTitle string   `json:"source_title" jsonschema:"The title of the book, article or talk."`
	Author      string   `json:"author" jsonschema:"The source's author."`
	Text        string   `json:"text" jsonschema:"The quote, word for word."`
	Why         string   `json:"why" jsonschema:"Why it matters, in the user's own words. Ask for them; never make them up."`
	Location    string   `json:"location,omitempty" jsonschema:"A page, chapter or time."`
	Category    string   `json:"category,omitempty" jsonschema:"The folder of literature notes. The default is books."`
	Themes      []string `json:"themes,omitempty" jsonschema:"Each becomes a #quote/theme tag."`
	Links       []string `json:"links,omitempty" jsonschema:"Names of related notes."`
	SaidBy      string   `json:"said_by,omitempty" jsonschema:"Who said it, if not the author."`
	Anchor      string   `json:"anchor,omitempty" jsonschema:"A position in an EPUB."`
}

// AddQuote files a quote in its source's note.
func (w *Wiki) AddQuote(ctx context.Context, request QuoteRequest) (*Written, error) {
	slug, err := slugOf("source_title", request.SourceTitle)
	if err = errors.Join(err, checkFilled("text", request.Text), checkFilled("why", request.Why)); err != nil {
		return nil, err
	}
	quote := library.Quote{
		Source: library.Source{Title: request.SourceTitle, Author: request.Author}, Text: request.Text, Why: request.Why,
		Location: request.Location, SaidBy: request.SaidBy, Anchor: request.Anchor, Themes: request.Themes, Links: request.Links,
	}
	return w.file(ctx, func(f *filing) error {
		file, err := f.sourceNote("category", request.Category, slug)
		if err != nil {
			return err
		}
		if ascii := library.ASCIISlug(quote.Title); !file.exists() && ascii != slug && ascii != "" {
			if older, _ := f.sourceNote("category", request.Category, ascii); strings.Contains(older.text, quote.Title) {
				file = older
			}
		}
		f.written.Message = "Filed the quote."
		return f.annotate(file, quote.Source, quote.AddTo)
	})
}

// ReadingNoteRequest adds to a book's note.
type ReadingNoteRequest struct {
	BookSlug string `json:"book_slug" jsonschema:"The name of the book's note, such as deep-work."`
	Title    string `json:"title" jsonschema:"The book's title."`
	Author   string `json:"author" jsonschema:"The book's author."`
	Text     string `json:"text" jsonschema:"The reader's note, in markdown."`
	Location string `json:"location,omitempty" jsonschema:"A page or chapter."`
	Passage  string `json:"passage,omitempty" jsonschema:"The words of the book that it is about."`
	Anchor   string `json:"anchor,omitempty" jsonschema:"A position in an EPUB."`
}

// AddReadingNote files a dated note in a book's note.
func (w *Wiki) AddReadingNote(ctx context.Context, request ReadingNoteRequest) (*Written, error) {
	if err := errors.Join(checkName("book_slug", request.BookSlug), checkFilled("title", request.Title), checkFilled("text", request.Text)); err != nil {
		return nil, err
	}
	reading := library.ReadingNote{Text: request.Text, Location: request.Location, Passage: request.Passage, Anchor: request.Anchor}
	return w.file(ctx, func(f *filing) error {
		file, err := f.sourceNote("book_slug", "", request.BookSlug)
		if err != nil {
			return err
		}
		f.written.Message = "Added the reading note."
		return f.annotate(file, library.Source{Title: request.Title, Author: request.Author}, func(note string) string {
			return reading.AddTo(note, time.Now().UTC())
		})
	})
}

// sourceNote opens a source's note, which need not be there. With no category, one
// that exists in any category serves.
func (s shelf) sourceNote(field, category, slug string) (textFile, error) {
	file, err := s.open(field, s.spelt(library.Literature+"/"+cmp.Or(category, library.DefaultCategory)+"/"+slug+".md"))
	if err != nil || file.exists() || category != "" {
		return file, err
	}
	named := s.filesIn(library.Literature, func(name string) bool { return okf.Fold(path.Base(name)) == okf.Fold(slug+".md") })
	if len(named) > 0 {
		return s.open(field, named[0])
	}
	return file, nil
}

// annotate adds to a source's note, which starts from a template if it is new.
func (f *filing) annotate(file textFile, source library.Source, add func(note string) string) (err error) {
	note := file.text
	if !file.exists() {
		if note, err = f.newSourceNote(source); err != nil {
			return err
		}
	}
	f.put(file, add(note))
	return nil
}

func (w *Wiki) newSourceNote(source library.Source) (note string, err error) {
	templates := w.filesIn(library.Templates, func(name string) bool {
		return okf.IsMarkdown(name) && strings.HasPrefix(okf.Fold(path.Base(name)), "literature")
	})
	if len(templates) == 0 {
		return source.Note(library.SourceTemplate, time.Now().UTC())
	}
	template, _, err := w.store.Read(templates[0])
	if err == nil {
		note, err = source.Note(template, time.Now().UTC())
	}
	if err != nil {
		return "", catalog.Explain(templates[0], err)
	}
	return note, nil
}

// AnnotationsRequest asks for what a reader wrote about a book.
type AnnotationsRequest struct {
	BookSlug string `json:"book_slug" jsonschema:"The name of the book's note, such as deep-work."`
	Paging
}

// Annotations has a page of what a reader wrote about a book.
type Annotations struct {
	// Path is the book's note, if it has one.
	Path         string               `json:"path,omitempty"`
	Quotes       []library.Annotation `json:"quotes"`
	ReadingNotes []library.Annotation `json:"reading_notes"`
	Fleeting     []library.Annotation `json:"fleeting"`
	Rest
}

func (a *Annotations) String() string {
	var t text
	t.line("Annotations in all: %d.", a.Total)
	t.field("note", a.Path)
	describe := func(one library.Annotation) string {
		if one.Anchor != "" {
			one.Text += "\nanchor: " + one.Anchor
		}
		return strings.TrimSpace(one.Heading + "\n" + one.Text)
	}
	bullets(&t, "Quotes", a.Quotes, describe)
	bullets(&t, "Reading notes", a.ReadingNotes, describe)
	bullets(&t, "In the inbox", a.Fleeting, func(one library.Annotation) string { return one.Path + " " + describe(one) })
	t.more(a.NextCursor)
	return t.String()
}

// SourceAnnotations returns a book's quotes and reading notes, and the blocks of
// the inbox that link to it.
func (w *Wiki) SourceAnnotations(_ context.Context, request AnnotationsRequest) (*Annotations, error) {
	s, shelfErr := w.shelf()
	p, cursorErr := newPager(request.Cursor)
	if err := errors.Join(shelfErr, cursorErr, checkName("book_slug", request.BookSlug)); err != nil {
		return nil, err
	}
	file, err := s.sourceNote("book_slug", "", request.BookSlug)
	if err != nil {
		return nil, err
	}
	a := new(Annotations)
	if file.exists() {
		a.Path = file.path
	}
	page := func(all []library.Annotation) []library.Annotation {
		a.Total += len(all)
		return append([]library.Annotation{}, pageBySize(p, all, pageRecordBytes)...)
	}
	a.Quotes, a.ReadingNotes = page(library.QuotesIn(file.path, file.text)), page(library.ReadingNotesIn(file.path, file.text))
	a.Fleeting = page(w.thoughtsOn(request.BookSlug))
	a.NextCursor = p.cursor()
	return a, nil
}

func (w *Wiki) thoughtsOn(slug string) (thoughts []library.Annotation) {
	reader, link := w.store.Reader(), library.LinkTo(slug)
	defer reader.Close()
	for _, name := range w.filesIn(library.Fleeting, isListedNote) {
		content, _, _ := reader.Read(name) // list_fleeting tells of one that cannot be read
		thoughts = append(thoughts, library.ThoughtsWith(link, name, content)...)
	}
	return thoughts
}
