package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// nested returns a wiki whose root is a folder inside outer.
func nested(t *testing.T, content files) (w *wiki, outer folder) {
	t.Helper()
	w = newWiki(t, files{"outside/private.md": "# Private pangolin\n"})
	outer = w.folder
	w.root, w.dir = outer.path("root"), outer.path("root")
	w.writeAll(content)
	return w, outer
}

func TestArgumentsStayInsideTheContent(t *testing.T) {
	t.Parallel()
	w, outer := nested(t, files{"raw/a.md": playbook, "okfwiki.yaml": "pages: wiki\n", ".git/notes.md": "# Notes\n"})
	w.ingest(0)
	c := w.connect()
	outer.untouched(".", func() {
		for _, name := range []string{
			"../../outside/private", `..\..\outside\private`, "a/../../../outside/private", outer.path("outside/private"), "../.git/notes", ".git/notes", ".hidden",
		} {
			c.refusal("ingest_document", args{"content": "# B\n", "id": name})
			c.refusal("ingest_document", args{"content": "# B\n", "filename": name + ".md"})
			c.refusal("ingest_folder", args{"path": name + ".md"})
			c.refusal("record_finding", args{"id": name, "text": "It holds."})
			lacks(t, c.refusal("read_node", args{"id": name}), "pangolin")
		}
		c.refusal("ingest_document", args{"content": "pages: .\n", "filename": "../okfwiki.yaml"})
		c.refusal("ingest_document", args{"content": "*\n", "filename": ".okfignore"})
	})
}

func TestFrontmatterCannotPointOutside(t *testing.T) {
	t.Parallel()
	w, outer := nested(t, files{
		"raw/id.md":      "---\nid: ../../outside/made\n---\n# Id\n",
		"wiki/widget.md": "---\nwidgetId: ../../outside/page\n---\n# Widget\n",
		"wiki/source.md": "---\nsource_files: [../outside/private.md]\n---\n# Source\n",
	})
	outer.write("outside/page.html", "pangolin")
	outer.untouched("outside", func() {
		w.start("ingest").wait() // it may refuse the id, or take another
		c := w.connect()
		lacks(t, string(c.call("get_node", args{"id": "widget"}).structured), "pangolin")
		for _, id := range []string{"widget", "source"} {
			c.try("ingest_document", args{"id": id, "on_conflict": "overwrite", "content": "# New\n\n```html widget\n<p>New</p>\n```\n"})
		}
	})
}

func TestSymlinksOutOfTheRootAreNotFollowed(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("making a symbolic link needs a privilege")
	}
	w, outer := nested(t, files{"raw/good.md": "# Good\n", "raw/out/b.md": "# B\n", "wiki/log.md": ""})
	for link, target := range map[string]string{
		"raw/file.md": "outside/private.md", "raw/folder": "outside", "wiki/linked.md": "outside/private.md", "wiki/out": "outside",
	} {
		must(t, os.Symlink(filepath.Join("..", "..", target), w.path(link)))
	}
	outer.untouched("outside", func() {
		got := w.ingest(1)
		equal(t, "the good source", got.of("raw/good.md").Status, "created")
		equal(t, "the source whose node would lie outside", got.of("raw/out/b.md").Status, "failed")
		contains(t, got.of("raw/file.md").remarks(), "link")
		c := w.connect()
		equal(t, "nodes", c.overview().ids(), []string{"good"})
		c.refusal("record_finding", args{"id": "linked", "text": "It holds."})
		c.refusal("ingest_document", args{"content": "# C\n", "id": "out/c"})
		c.refusal("ingest_document", args{"content": "# C\n", "filename": "folder/c.md"})
	})
}
