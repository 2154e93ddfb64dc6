package wiki

import (
	"context"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// Written acknowledges a write to a library. The write is on disk, and not yet in git.
type Written struct {
	// Path is the file that was asked for, and Paths all that changed, or else that one.
	Path    string   `json:"path"`
	Paths   []string `json:"paths"`
	Message string   `json:"message"`
}

func (w *Written) String() string {
	var t text
	t.line("%s", w.Message)
	t.field("path", w.Path)
	if len(w.Paths) > 1 {
		bullets(&t, "Written", w.Paths, asIs)
	}
	return t.String()
}

// A filing gathers the files of one write.
type filing struct {
	shelf
	written Written
	change  store.Change
}

// file makes the write that plan describes. Plan runs again if another writer gets
// there first.
//
// It adds no line to the log: a library has git for that, and a save of the paths
// that were written must leave nothing behind.
func (w *Wiki) file(ctx context.Context, plan func(*filing) error) (*Written, error) {
	s, err := w.shelf()
	if err != nil {
		return nil, err
	}
	var f *filing
	err = w.catalog.Update(ctx, func() (*store.Change, error) {
		f = &filing{shelf: s}
		if err := plan(f); err != nil || len(f.change.Files) == 0 {
			return nil, err
		}
		return &f.change, nil
	})
	if err != nil {
		return nil, err
	}
	if len(f.change.Files) == 0 {
		// Given no path, save_changes would save everything.
		f.written.Message, f.written.Paths = "The file is like that already.", []string{f.written.Path}
	}
	return &f.written, nil
}

// put gives a file its text. The first file is the one that was asked for.
func (f *filing) put(file textFile, content string) {
	if f.written.Path == "" {
		f.written.Path = file.path
		if file.exists() && f.catalog.Layout.IsNode(file.path) {
			// With no action this is not logged, and lets the version be found by id.
			f.change.Log.ID = f.catalog.Layout.ID(file.path, okf.Parse(content).Frontmatter)
		}
	}
	if !file.exists() || content != file.text {
		f.change.Files = append(f.change.Files, store.File{Path: file.path, Text: content, Replaces: file.revision})
		f.written.Paths = append(f.written.Paths, file.path)
	}
}

// replace is put for text from the caller, to which it adds what was recorded in
// the file's frontmatter and is missing.
func (f *filing) replace(file textFile, content string) error {
	f.written.Message = "Wrote the file."
	if file.exists() {
		f.written.Message = "Replaced the text. The user can bring back the old one with `okfwiki restore`."
	}
	if okf.IsMarkdown(file.path) {
		fresh := okf.Parse(content)
		fields, kept, err := withRecords(fresh.Frontmatter, okf.Parse(file.text))
		if err != nil {
			return err
		}
		if kept != nil {
			if content, err = fresh.Edit(fields, fresh.Body); err != nil {
				return refuse("content", "the note's %s cannot be carried over: %v", strings.Join(kept, " and "), err)
			}
			f.written.Message += " Kept from the old frontmatter: " + strings.Join(kept, ", ") + ". To remove a finding, rule or relation, use retract."
		}
	}
	f.put(file, content)
	return nil
}

// withRecords also returns the keys that it had to add to.
func withRecords(fields okf.Fields, old *okf.File) (_ okf.Fields, kept []string, err error) {
	for _, key := range okf.RecordedKeys() {
		if strings.Contains(old.Unread, key) && !fields.Has(key) {
			return nil, nil, refuse("content", "it lacks the note's %s, which cannot be carried over from invalid frontmatter; include them", key)
		}
		own := fields.Get(key).Entries()
		if all := okf.Union(own, old.Frontmatter.Get(key).Entries()); len(all) > len(own) {
			fields, kept = fields.With(key, okf.List(all...)), append(kept, key)
		}
	}
	for _, key := range okf.HostKeys() {
		if old.Frontmatter.Has(key) && !fields.Has(key) {
			fields, kept = fields.With(key, old.Frontmatter.Get(key)), append(kept, key)
		}
	}
	return fields, kept, nil
}
