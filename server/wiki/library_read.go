package wiki

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/library"
)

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
