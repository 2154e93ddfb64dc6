package wiki

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A shelf is the files that the library's tools may reach, for one call.
type shelf struct {
	*Wiki
	isPlugins func(name string) bool
}

func (w *Wiki) shelf() (shelf, error) {
	_, plugins, err := w.roster()
	return shelf{w, func(name string) bool { return plugins.Owns(w.Root(), name) }}, err
}

// isOriginal also takes the spellings that macOS and Windows do for raw/.
func isOriginal(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return okf.Fold(strings.TrimRight(top, ". ")) == store.RawDir
}

func (s shelf) check(field, name string) error {
	switch err := checkPath(field, name); {
	case err != nil:
		return err
	case store.CheckPath(name) != nil:
		return refuse(field, "%q cannot be used: %v", name, store.CheckPath(name))
	case isOriginal(name):
		return refuse(field, "%q is an original in raw/, which may hold withheld text; find its node with search_wiki", name)
	case s.isPlugins(name):
		return refuse(field, "%q belongs to a plugin, which only the user can read or change", name)
	}
	return nil
}

// A textFile is a file as it was read. One that is not there has no revision.
type textFile struct{ path, text, revision string }

func (f textFile) exists() bool { return f.revision != "" }

// open reads a text file, which need not be there.
func (s shelf) open(field, name string) (textFile, error) {
	if err := s.check(field, name); err != nil {
		return textFile{}, err
	}
	content, _, err := s.store.Read(name)
	switch {
	case store.IsMissing(err):
		return textFile{path: name}, nil
	case err != nil:
		return textFile{}, catalog.Explain(name, err)
	case !utf8.ValidString(content) || strings.ContainsRune(content, 0):
		return textFile{}, refuse(field, "%q is not UTF-8 text; if it is a note, save it as UTF-8", name)
	}
	return textFile{name, content, okf.HashText(content)}, nil
}

func (s shelf) openExisting(field, name string) (textFile, error) {
	file, err := s.open(field, name)
	if err == nil && !file.exists() {
		err = refuse(field, "there is no file %q; give a path from the library's top, as the search and list tools do", name)
	}
	return file, err
}

// spelt gives each part of a path the spelling that it has on disk, so that no two
// names differ by letter case alone.
func (w *Wiki) spelt(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		names := w.store.Names(path.Join(".", strings.Join(parts[:i], "/")))
		if slices.Contains(names, part) {
			continue
		}
		folded := okf.Fold(part)
		if at := slices.IndexFunc(names, func(other string) bool { return okf.Fold(other) == folded }); at >= 0 {
			parts[i] = names[at]
		}
	}
	return strings.Join(parts, "/")
}

// filesIn lists the wanted files below a folder, by path.
func (w *Wiki) filesIn(dir string, wanted func(name string) bool) (names []string) {
	for _, file := range w.store.List(dir, func(name string, isDir bool) bool { return isDir || wanted(name) }).Files {
		names = append(names, file.Path)
	}
	return names
}

// foldersIn returns the sorted names of a folder's own folders.
func (w *Wiki) foldersIn(dir string) (names []string) {
	w.store.List(dir, func(name string, isDir bool) bool {
		if isDir {
			names = append(names, path.Base(name))
		}
		return false
	})
	slices.Sort(names)
	return names
}

// Written acknowledges a write to a library. The write is on disk, and not yet in git.
type Written struct {
	// Path is the file that was asked for, and Paths all that changed.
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
		f = &filing{shelf: s, written: Written{Paths: []string{}}}
		if err := plan(f); err != nil || len(f.change.Files) == 0 {
			return nil, err
		}
		return &f.change, nil
	})
	if err != nil {
		return nil, err
	}
	if len(f.change.Files) == 0 {
		f.written.Message = "The file is like that already."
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

func checkFilled(field, value string) error {
	if strings.TrimSpace(value) == "" {
		return refuse(field, "it is empty, and is needed")
	}
	return nil
}

// checkName refuses an argument that is to be one file's or folder's name, and cannot.
func checkName(field, value string) error {
	if value == "" || strings.Contains(value, "/") {
		return refuse(field, "%.300q is not a name; give one such as deep-work, without a folder", value)
	}
	return checkPath(field, value)
}
