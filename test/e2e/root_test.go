package e2e

import (
	"path/filepath"
	"testing"
)

func TestRootKinds(t *testing.T) {
	t.Parallel()
	type kind struct {
		content files
		nodes   []string
	}
	each(t, map[string]kind{
		"wiki with a log":    {files{"wiki/log.md": "", "wiki/a/b.md": "", "docs/c.md": ""}, []string{"a/b"}},
		"wiki with a readme": {files{"README.md": "", "DESIGN.md": "", "wiki/a.md": "", "raw/b.md": ""}, []string{"a"}},
		"plain folder":       {files{"a.md": "", "wiki/b.md": "", "raw/c.md": ""}, []string{"a", "wiki/b"}},
		"pages":              {files{"okfwiki.yaml": "pages: docs\n", "docs/a.md": "", "wiki/log.md": "", "wiki/b.md": ""}, []string{"a"}},
		"not nodes": {
			files{"wiki/log.md": "", "wiki/index.md": "", "wiki/.a.md": "", "wiki/.trash/b.md": "", "wiki/c/index.md": "", "wiki/c/log.md": ""},
			[]string{"c/index", "c/log"},
		},
	}, func(t *testing.T, k kind) {
		equal(t, "nodes", newWiki(t, k.content).connect().overview().ids(), k.nodes)
	})
}

func TestBatchIntoAPlainFolderNeedsAChoice(t *testing.T) {
	t.Parallel()
	vault := files{"note.md": "# Note\n", "raw/a.md": playbook}
	w := newWiki(t, vault)
	w.untouched(".", func() {
		p := w.start("ingest")
		equal(t, "refused", p.wait() != 0, true)
		contains(t, p.stderr.String(), "init", "pages: .")
		contains(t, w.connect().refusal("ingest_folder", args{}), "init", "pages: .")
	})
	w.write("okfwiki.yaml", "pages: .\n")
	equal(t, "the path with pages: .", w.ingest(0).of("raw/a.md").Path, "a.md")

	w = newWiki(t, vault)
	w.run(0, "init")
	equal(t, "the path after init", w.ingest(0).of("raw/a.md").Path, "wiki/a.md")
}

func TestRootPrecedence(t *testing.T) {
	t.Parallel()
	rootWith := func(name string) string { return newFolder(t, files{"raw/" + name + ".md": "# A\n"}).root }
	w := newWiki(t, files{"raw/current.md": "# A\n"})
	chosen := func(arguments ...string) string { return w.ingest(0, arguments...).Documents[0].ID }
	equal(t, "by default", chosen(), "current")
	w.env = append(w.env, "KNOWLEDGE_LIBRARY_ROOT="+rootWith("library"))
	equal(t, "with KNOWLEDGE_LIBRARY_ROOT", chosen(), "library")
	w.env = append(w.env, "WIKI_ROOT="+rootWith("wiki"))
	equal(t, "with WIKI_ROOT", chosen(), "wiki")
	equal(t, "with --root", chosen("--root", rootWith("flag")), "flag")
}

func TestHomeFolderIsNotTakenForARoot(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	w.dir = w.home.root
	_, stderr := w.run(2, "serve", "--stdio")
	contains(t, stderr, "--root")
}

func TestStartUpNamesTheServedFolder(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"wiki/a.md": ""})
	server := w.connect().server
	eventually(t, "the server says something", func() bool { return server.stderr.String() != "" })
	contains(t, server.stderr.String(), filepath.Join(filepath.Base(w.root), "wiki"))
}
