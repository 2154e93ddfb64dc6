package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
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

// isNoNode requires all that takes a node's id to refuse this one, and to show nothing private.
func (c *client) isNoNode(id string) {
	c.t.Helper()
	for tool, arguments := range map[string]args{
		"open_wiki":      {"id": id},
		"read_node":      {"id": id},
		"get_node":       {"id": id},
		"record_finding": {"id": id, "text": "It holds."},
		"record_rule":    {"id": id, "when": args{}, "outcomes": taughtRule.Outcomes},
		"link_nodes":     {"from": id, "to": "a", "type": "uses"},
		"retract":        {"id": id, "finding": "It holds."},
		"edit_node":      {"id": id, "append": "More."},
		"move_node":      {"id": id, "to": "taken"},
		"delete_node":    {"id": id},
	} {
		lacks(c.t, c.refusal(tool, arguments), "pangolin")
	}
	if _, err := c.ReadResource(c.t.Context(), &mcp.ReadResourceParams{URI: "wiki://node/" + id}); err == nil {
		c.t.Errorf("%s was read as a resource", id)
	}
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
			c.refusal("move_node", args{"id": "a", "to": name})
			c.isNoNode(name)
			w.run(1, "restore", name+".md")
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
			c.try("move_node", args{"id": id, "to": "moved"})
			c.try("delete_node", args{"id": "moved"})
		}
	})
}

func TestSymlinksOutOfTheRootAreNotFollowed(t *testing.T) {
	t.Parallel()
	needSymlinks(t)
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
		c.isNoNode("linked")
		c.isNoNode("out/private")
		c.finds("pangolin")
		c.refusal("move_node", args{"id": "good", "to": "out/good"})
		c.refusal("move_node", args{"id": "good", "to": "linked"})
		c.try("ingest_folder", args{"path": "folder"}) // refused, or skipped aloud
		c.try("ingest_folder", args{"path": "folder/private.md"})
		c.finds("pangolin")
		c.refusal("ingest_document", args{"content": "# C\n", "id": "out/c"})
		c.refusal("ingest_document", args{"content": "# C\n", "filename": "folder/c.md"})
	})
}

func TestFolderThatBecomesASymlinkIsNotFollowed(t *testing.T) {
	t.Parallel()
	needSymlinks(t)
	w, outer := nested(t, files{"wiki/team/private.md": "# Ours\n", "wiki/team/gone.md": "# Gone\n"})
	c := w.connect()
	c.call("delete_node", args{"id": "team/gone"})
	w.remove("wiki/team")
	must(t, os.Symlink(outer.path("outside"), w.path("wiki/team")))
	outer.untouched("outside", func() {
		c.isNoNode("team/private")
		c.finds("pangolin")
		w.run(1, "restore", "team/gone")
	})
}

func needSymlinks(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("making a symbolic link needs a privilege")
	}
}
