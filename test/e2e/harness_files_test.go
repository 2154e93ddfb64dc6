package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// files maps slash-separated paths to their text.
type files map[string]string

// A folder is a temporary folder that a test edits by hand.
type folder struct {
	t    *testing.T
	root string
}

func newFolder(t *testing.T, content files) folder {
	t.Helper()
	f := folder{t, t.TempDir()}
	f.writeAll(content)
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

func (f folder) write(name, text string) {
	f.t.Helper()
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	must(f.t, os.WriteFile(f.path(name), []byte(text), 0o644))
}

func (f folder) writeAll(content files) {
	f.t.Helper()
	for name, text := range content {
		f.write(name, text)
	}
}

func (f folder) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	must(f.t, err)
	return string(data)
}

// edit replaces the first occurrence of old, which must be there.
func (f folder) edit(name, old, replacement string) {
	f.t.Helper()
	text := f.read(name)
	if !strings.Contains(text, old) {
		f.t.Fatalf("%s lacks %q:\n%s", name, old, text)
	}
	f.write(name, strings.Replace(text, old, replacement, 1))
}

func (f folder) rename(from, to string) {
	f.t.Helper()
	must(f.t, os.MkdirAll(filepath.Dir(f.path(to)), 0o755))
	must(f.t, os.Rename(f.path(from), f.path(to)))
}

func (f folder) remove(name string) {
	f.t.Helper()
	must(f.t, os.RemoveAll(f.path(name)))
}

func (f folder) exists(name string) bool {
	_, err := os.Lstat(f.path(name))
	return err == nil
}

// holds reports whether a file is there and has the text in it.
func (f folder) holds(name, text string) bool {
	data, err := os.ReadFile(f.path(name))
	return err == nil && strings.Contains(string(data), text)
}

// snapshot describes every file under dir. It includes modification times, so
// that writing the same bytes again shows.
func (f folder) snapshot(dir string) files {
	f.t.Helper()
	found := files{}
	must(f.t, fs.WalkDir(os.DirFS(f.root), dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			found[name] = info.ModTime().Format(time.RFC3339Nano) + "\n" + f.read(name)
		}
		return err
	}))
	return found
}

// texts is a snapshot without the times.
func (f folder) texts(dir string) files {
	f.t.Helper()
	found := f.snapshot(dir)
	for name, stamped := range found {
		_, found[name], _ = strings.Cut(stamped, "\n")
	}
	return found
}

// untouched fails the test if action writes any file under dir.
func (f folder) untouched(dir string, action func()) {
	f.t.Helper()
	before := f.snapshot(dir)
	action()
	equal(f.t, "the files under "+dir, f.snapshot(dir), before)
}

// playbook is a source with two variables and two metrics.
const playbook = `# On call

Pages wake the walrus.

## Variables

- **Team size**: Small / Medium / Large
- **Follow the sun**: Yes / No

## Metrics

- **Broken nights**: Two a week
- **Time to answer**: Five minutes
`

// manySources returns n different sources.
func manySources(n int) files {
	sources := files{}
	for i := range n {
		sources[fmt.Sprintf("raw/many/%04d.md", i)] = fmt.Sprintf("# Page %d\n\n- **Load**: Low / High\n\n## Metrics\n\n- **Cost**: %d hours\n", i, i)
	}
	return sources
}
