package e2e

import (
	"regexp"
	"slices"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const secretPage = "# Login hunter2\n\n- **Password**: hunter2 / other\n\n```html widget\n<p>hunter2</p>\n```\n"

// shown returns all that an assistant or a reader of the repository could see.
func (w *wiki) shown() string {
	w.git("init", "--quiet")
	w.write(".git/info/exclude", "tools\n")
	w.git("add", "--all")
	return w.git("diff", "--cached")
}

func TestRedactedOriginalIsWithheld(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage(""), files{"raw/a [1].md": secretPage, "raw/open.md": "# Open\n", "raw/.gitignore": "*.tmp"}).trust()
	c := w.connect()
	said := c.call("ingest_folder", args{"dry_run": true}).text + c.call("ingest_folder", args{}).text +
		c.call("ingest_document", args{"content": "# Keys hunter2\n\nhunter2\n", "dry_run": true}).text +
		c.call("ingest_document", args{"content": "# Keys hunter2\n\nhunter2\n"}).text
	w.write("raw/keys-removed.md", "# Keys\n\nhunter2 again\n")
	said += c.call("ingest_document", args{"id": "keys-removed", "content": "# Keys\n\nNone.\n"}).text
	explained, _ := w.run(0, "ingest", "--explain")
	lacks(t, said+explained+w.shown(), "hunter2")
	contains(t, w.shown(), "password: [removed, other]", "<p>removed</p>", "raw/open.md", "*.tmp")
	lacks(t, w.shown(), okf.HashText(secretPage))
	c.finds("hunter2")

	w.remove("raw/.gitignore")
	equal(t, "unchanged", w.ingest(0).tally(), counts{"unchanged": 3})
	equal(t, "listed again", w.holds("raw/.gitignore", "/keys-removed.md"), true)

	// A clone has the node, and not its source.
	w.remove("raw/a [1].md")
	w.ingest(0, "--prune")
	equal(t, "vanished", c.overview().gapIDs("vanished-source"), nil)
	w.write("raw/a [1].md", "# Login\n")
	equal(t, "made safe", w.ingest(0).of("raw/a [1].md").Status, "updated")
	contains(t, w.shown(), "raw/a [1].md\t")
}

func TestRejectedDocumentStaysOut(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, "", files{"raw/pay.md": playbook + "\nCONFIDENTIAL walrus\n"})
	w.ingest(0)
	c := w.connect()
	c.teach("pay")
	w.writeAll(files{"okfwiki.yaml": teamStage(""), "raw/new.md": "# New\n\nCONFIDENTIAL walrus\n"})
	result := w.trust().ingest(0)
	equal(t, "counts", result.tally(), counts{"updated": 1, "skipped": 1})
	contains(t, result.of("raw/new.md").remarks(), "it is marked confidential")
	equal(t, "again", w.ingest(0).tally(), counts{"unchanged": 1, "skipped": 1})
	w.untouched(".", func() {
		contains(t, c.refusal("ingest_document", args{"content": "# Other\n\nCONFIDENTIAL\n"}), "it is marked confidential")
	})
	lacks(t, w.shown(), "walrus")
	c.finds("walrus")
	c.remembers("pay")

	w.write("okfwiki.yaml", "")
	equal(t, "with the stage dropped", w.ingest(1).tally(), counts{"failed": 2})
	equal(t, "once that is accepted", w.trust().ingest(0).tally(), counts{"updated": 1, "created": 1})
	equal(t, "the list is gone", w.exists("raw/.gitignore"), false)
	c.remembers("pay")
}

func TestExplainShowsEachStage(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage("    files: { tag: tag.txt }\n"), files{"raw/a.md": "# A\n\n- **Size**: S / M / L\n", "tag.txt": "ops"}).trust()
	w.ingest(0)
	w.untouched(".", func() {
		stdout, _ := w.run(0, "ingest", "--explain")
		contains(t, stdout, "raw/a.md (unchanged)", `set variables: {"size":["S","M","L"]}`, `set tags: ["ops"]`, "why: every page gets it", "no change", "Time per stage")
	})
	w.write("tag.txt", "dev")
	equal(t, "with another file", w.ingest(0).tally(), counts{"updated": 1})
}

func TestConcurrencyRunsCopies(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage("    concurrency: 3\n    options: { inspect: [] }\n"), manySources(60))
	w.ingest(0, "--trust")
	var pids []string
	for _, text := range w.texts("wiki") {
		pids = append(pids, regexp.MustCompile(`\npid: .*`).FindAllString(text, 1)...)
	}
	equal(t, "processes", len(slices.Compact(sorted(pids))), 3)
}

func TestPluginGetsOnlyListedVariables(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage("    env: [LISTED]\n    options: { inspect: [] }\n"), files{"raw/a.md": "# A\n"})
	w.env = []string{"LISTED=yes", "SECRET=no"}
	w.ingest(0, "--trust")
	contains(t, w.read("wiki/a.md"), "LISTED=yes")
	lacks(t, w.read("wiki/a.md"), "SECRET", " HOME=")
}

func TestWithheldOriginalStaysSo(t *testing.T) {
	t.Parallel()
	const secret = "# A\n\nThe key is hunter2.\n"
	each(t, map[string]func(*wiki, *client){
		"sent with no title, twice": func(w *wiki, c *client) {
			c.ingestDocument(args{"content": "The key is hunter2 today.\n"})
			equal(w.t, "again", c.ingestDocument(args{"content": "The key is hunter2 today.\n"}).Status, "unchanged")
		},
		"restored": func(w *wiki, c *client) {
			c.ingestDocument(args{"id": "a", "content": secret})
			c.ingestDocument(args{"id": "a", "content": "# A\n"})
			w.run(0, "restore", "a")
			contains(w.t, w.read("raw/a.md"), "hunter2")
		},
		"in an archive, and deleted": func(w *wiki, c *client) {
			w.write("raw/all.bundle", "a.md=hunter2\nb.md=B\n")
			w.ingest(0)
			c.call("delete_node", args{"id": "all/a"})
			w.ingest(0)
		},
		"renamed": func(w *wiki, _ *client) {
			w.writeAll(files{"raw/a.md": secret, "raw/b.md": "# B\n"})
			w.ingest(0)
			w.rename("raw/a.md", "raw/c.md")
			w.ingest(0, "raw/b.md")
			equal(w.t, "id", w.ingest(0).of("raw/c.md").ID, "a")
		},
		"updated in a clone": func(w *wiki, c *client) {
			c.ingestDocument(args{"id": "a", "content": secret})
			w.remove("raw/a.md")
			c.ingestDocument(args{"id": "a", "content": "# A\n"})
			equal(w.t, "its name is left to its owner", w.exists("raw/a.md"), false)
		},
	}, func(t *testing.T, story func(*wiki, *client)) {
		w := withTeamPlugin(t, teamStage("")+teamImporter, nil).trust()
		story(w, w.connect())
		lacks(t, w.shown(), "hunter2")
	})
}
