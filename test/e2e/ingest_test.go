package e2e

import (
	"regexp"
	"strings"
	"testing"
)

func TestSecondRunWritesNothing(t *testing.T) {
	t.Parallel()
	sources := manySources(300)
	sources["raw/dial.md"] = "# Dial\n\n```html widget\n<p>Dial</p>\n```\n"
	w := newWiki(t, sources)
	w.untouched("raw", func() { equal(t, "the first run", w.ingest(0).tally(), counts{"created": 301}) })
	rerun := func() { equal(t, "a later run", w.ingest(0).tally(), counts{"unchanged": 301}) }
	w.untouched(".", rerun)

	for name := range w.home.snapshot(".") {
		w.home.write(name, "a damaged cache")
	}
	w.untouched(".", rerun)
	w.dropState()
	w.untouched(".", rerun)
}

func TestChangedPipelineRunsSourcesAgain(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/vague.md": "# Walrus\n", "raw/typed.md": "---\ntype: memo\n---\n# Otter\n"})
	w.write("okfwiki.yaml", "stages:\n  - use: classify\n    options: {default: note}\n  - use: preserve\n")
	got := w.ingest(0)
	equal(t, "counts", got.tally(), counts{"updated": 1, "unchanged": 1})
	equal(t, "type", got.of("raw/vague.md").Type, "note")
}

func TestDeletedNodeIsMadeAgain(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook})
	w.remove("wiki/a.md")
	equal(t, "counts", w.ingest(0).tally(), counts{"created": 1})
}

func TestInvalidFrontmatterHarmsOnlyItsFile(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/1.md": "# One\n", "raw/2.md": "---\ntitle: *Draft*\n---\nThe second text.\n", "raw/3.md": "# Three\n"})
	got := w.ingest(0)
	equal(t, "counts", got.tally(), counts{"created": 3})
	second := got.of("raw/2.md")
	if len(second.Diagnostics) == 0 {
		t.Fatal("the report does not name the second source")
	}
	d := second.Diagnostics[0]
	equal(t, "path, line and remedy", []any{d.Path, d.Line, d.Remedy != ""}, []any{"raw/2.md", 2, true})
	contains(t, w.read(second.Path), "*Draft*", "The second text.")
}

func TestFileWithNoImporterIsSkippedAloud(t *testing.T) {
	t.Parallel()
	const png = "\x89PNG\r\n\x1a\n"
	w := newWiki(t, files{"raw/a.md": "# A\n\n![Chart](img/used.png)\n", "raw/img/used.png": png, "raw/img/unused.png": png, "raw/a.xyz": "?"})
	for _, status := range []string{"created", "unchanged"} {
		got := w.ingest(0)
		equal(t, "counts", got.tally(), counts{status: 1, "skipped": 2})
		equal(t, "the image in use", got.of("raw/img/used.png").Status, "")
	}
}

func TestEncodings(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{
		"raw/utf8.md":  "\ufeff# Café\n",
		"raw/late.md":  strings.Repeat("Plain text.\n", 500) + "Café\n",
		"raw/utf16.md": "\xff\xfeC\x00a\x00f\x00\xe9\x00\n\x00",
		"raw/latin.md": "# Caf\xe9\n",
	})
	got := w.ingest(1)
	equal(t, "counts", got.tally(), counts{"created": 3, "failed": 1})
	contains(t, got.of("raw/latin.md").remarks(), "--encoding")
	equal(t, "a node for the undecodable file", w.exists("wiki/latin.md"), false)

	w.ingest(0, "--encoding", "windows-1252", "raw/latin.md")
	for _, name := range []string{"utf8", "late", "utf16", "latin"} {
		contains(t, w.read("wiki/"+name+".md"), "Café")
	}
	w.run(2, "ingest", "--encoding", "klingon")
}

func TestEncodingInTheConfig(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"okfwiki.yaml": "encoding: windows-1252\n", "raw/latin.md": "# Caf\xe9\n", "raw/marked.md": "\ufeff# Café\n"})
	contains(t, w.read("wiki/latin.md"), "Café")
	contains(t, w.read("wiki/marked.md"), "Café")
}

func TestSummaryGroupsProblemsByCause(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/a.md": "\xe9", "raw/b.md": "# B\n", "raw/c.md": "\xe8"})
	stdout, _ := w.run(1, "ingest")
	contains(t, stdout, "raw/a.md", "raw/c.md", "1 created", "2 failed")
	equal(t, "lines that give the remedy", len(regexp.MustCompile(`.*--encoding.*`).FindAllString(stdout, -1)), 1)
}

func TestDryRunShowsADiffAndWritesNothing(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook})
	w.edit("raw/a.md", "walrus", "narwhal")
	w.write("raw/b.md", "# Brand new\n")
	outside := newFolder(t, files{"c.md": "# C\n"})
	w.untouched(".", func() {
		stdout, _ := w.run(0, "ingest", "--dry-run")
		contains(t, stdout, "-Pages wake the walrus.", "+Pages wake the narwhal.", "+# Brand new")
		equal(t, "from outside", w.ingest(0, "--dry-run", outside.path("c.md")).tally(), counts{"created": 1})
	})
	equal(t, "the real run", w.ingest(0).tally(), counts{"created": 1, "updated": 1})
}

func TestNamedPathsLimitTheIngest(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/ops/a.md": "# A\n", "raw/ops-old/b.md": "# B\n", "raw/c.md": "# C\n", "raw/d.md": "# D\n"})
	got := w.ingest(0, "raw/ops", w.path("raw/c.md"), "raw/ops/a.md")
	equal(t, "ids", got.ids(), map[string]string{"raw/ops/a.md": "ops/a", "raw/c.md": "c"})
	equal(t, "counts", got.tally(), counts{"created": 2})
}

func TestOutsidePathIsCopiedAndRefreshed(t *testing.T) {
	t.Parallel()
	each(t, map[string]string{"file": "books/a.md", "folder": "books"}, func(t *testing.T, name string) {
		w := newWiki(t, nil)
		origin, other := newFolder(t, files{"books/a.md": playbook}), newFolder(t, files{"books/a.md": "# Another origin\n"})
		source := map[string]string{"books/a.md": "raw/a.md", "books": "raw/books/a.md"}[name]
		origin.untouched(".", func() { equal(t, "status", w.ingest(0, origin.path(name)).of(source).Status, "created") })
		equal(t, "the copy", w.read(source), playbook)

		origin.edit("books/a.md", "walrus", "narwhal")
		equal(t, "when repeated", w.ingest(0, origin.path(name)).of(source).Status, "updated")

		w.start("ingest", other.path(name)).wait() // it may refuse, or take another name
		contains(t, w.read(source), "narwhal")
	})
}

func TestWatchIngestsEachChange(t *testing.T) {
	t.Parallel()
	each(t, map[string][]string{"ingest": {"ingest", "--watch"}, "serve": {"serve", "--stdio", "--watch"}}, func(t *testing.T, command []string) {
		w := newWiki(t, files{"raw/a.md": playbook})
		w.start(command...)
		eventually(t, "the first source is ingested", func() bool { return w.holds("wiki/a.md", "walrus") })
		w.write("raw/bad.md", "\xe9")
		w.edit("raw/a.md", "walrus", "narwhal")
		eventually(t, "the edit is ingested", func() bool { return w.holds("wiki/a.md", "narwhal") })
		w.write("raw/new/deep/b.md", "# B\n")
		eventually(t, "the new folder is ingested", func() bool { return w.exists("wiki/new/deep/b.md") })
	})
}

func TestConcurrentIngestsMakeEachNodeOnce(t *testing.T) {
	t.Parallel()
	w := newWiki(t, manySources(300))
	for _, p := range []*process{w.start("ingest"), w.start("ingest")} {
		equal(t, "exit status", p.wait(), 0)
	}
	equal(t, "nodes", len(w.snapshot("wiki/many")), 300)
	equal(t, "log entries", strings.Count(w.read("wiki/log.md"), "| ID: "), 300)
}

func TestMisshapenKeyInASourceIsReported(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/a.md": "---\nvariables: hello\n---\n# A\n"})
	p := w.start("ingest")
	p.wait() // it may fail the source, or only warn
	contains(t, p.stdout.String(), "raw/a.md:2", "variables")
}
