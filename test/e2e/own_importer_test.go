package e2e

import (
	"encoding/base64"
	"testing"
)

const teamImporter = "importers:\n  - command: [./tools/team.exe, importer]\n"

func upload(filename, content string) args {
	return args{"filename": filename, "base64": base64.StdEncoding.EncodeToString([]byte(content))}
}

func TestImportedFileBecomesANode(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamImporter, files{
		"raw/ops/On Call.NOTE": "![](media/logo.png)\n\n- **Size**: S / M\n", "raw/plan.note": "Second\n", "raw/plan.md": "[See](ops/On%20Call.NOTE)\n",
		"raw/bad.note": "damaged", "raw/x.unknown": "", "raw/~$plan.note": "", "raw/Thumbs.db": "",
	}).trust()
	first := w.ingest(1)
	equal(t, "counts", first.tally(), counts{"created": 3, "failed": 1, "skipped": 1})
	equal(t, "ids", []string{first.of("raw/plan.md").ID, first.of("raw/plan.note").ID}, []string{"plan", "plan-2"})
	contains(t, w.read("wiki/ops/On Call.md"), "title: On Call\n", "raw/ops/On Call.NOTE", "size: [S, M]", "![](../assets/")
	equal(t, "assets", len(w.texts("wiki/assets")), 1)
	c := w.connect()
	equal(t, "backlinks", c.backlinks("ops/On Call"), []string{"plan"})
	contains(t, string(c.call("get_node", args{"id": "ops/On Call"}).structured), "data:image/png")

	w.remove("raw/bad.note")
	w.untouched("wiki", func() {
		w.ingest(0)
		w.dropState()
		equal(t, "in a clone", w.trust().ingest(0).tally(), counts{"unchanged": 3, "skipped": 1})
	})
	w.rename("raw/plan.note", "raw/later.note")
	equal(t, "renamed", w.ingest(0).of("raw/later.note").ID, "plan-2")
}

func TestEachPartOfAnArchiveIsASource(t *testing.T) {
	t.Parallel()
	const rest = "sub/b.note=B ![](../pic.png)\npic.png=pixels\nx.unknown=\n__MACOSX/a.md=\nin.bundle=c.md=C\n"
	w := withTeamPlugin(t, teamImporter, files{"raw/all.bundle": "a.md=[B](sub/b.note)\nbad.note=damaged\n" + rest}).trust()
	first := w.ingest(1)
	equal(t, "counts", first.tally(), counts{"created": 3, "failed": 1, "skipped": 1})
	equal(t, "nested", first.of("raw/all.bundle/in.bundle/c.md").Path, "wiki/all/in/c.md")
	contains(t, w.read("wiki/all/sub/b.md"), "![](../../assets/")
	c := w.connect()
	equal(t, "backlinks", c.backlinks("all/sub/b"), []string{"all/a"})
	equal(t, "a failed part is tried again", w.ingest(1).tally(), counts{"unchanged": 3, "failed": 1, "skipped": 1})

	w.edit("raw/all.bundle", "a.md=[B]", "z.md=[B]")
	equal(t, "a renamed part", w.ingest(1).of("raw/all.bundle/z.md").ID, "all/a")

	w.write("raw/all.bundle", "damaged")
	w.ingest(1, "--prune")
	equal(t, "a damaged archive prunes nothing", w.exists("wiki/all/a.md"), true)
	w.write("raw/all.bundle", rest)
	w.ingest(0)
	eventually(t, "the dropped part is a gap", func() bool { w.ingest(0); return len(c.overview().gapIDs("vanished-source")) == 1 })
	w.ingest(0, "--prune")
	equal(t, "pruned", w.exists("wiki/all/a.md"), false)

	c.call("delete_node", args{"id": "all/in/c"})
	w.rename("raw/all.bundle", "raw/next.bundle")
	equal(t, "renamed", w.ingest(0).of("raw/next.bundle/sub/b.note").ID, "all/sub/b")
	c.call("delete_node", args{"id": "all/sub/b"})
	equal(t, "deleted", w.ingest(0).tally(), counts{"unchanged": 1, "skipped": 2})
}

func TestImportersServeIngestDocument(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamImporter, nil).trust()
	c := w.connect()
	w.untouched(".", func() {
		contains(t, c.refusal("ingest_document", upload("a.note", "damaged")), "it is damaged")
		contains(t, c.refusal("ingest_document", upload("a.bundle", "a.note=damaged")), "it is damaged")
		contains(t, c.refusal("ingest_document", upload("a.unknown", "x")), "no importer")
		preview := upload("all.bundle", "a.md=A\nb.md=B")
		preview["dry_run"] = true
		contains(t, c.call("ingest_document", preview).text, "2 created")
	})
	equal(t, "created", c.ingestDocument(upload("Plan.note", "First\n")).ID, "plan")
	equal(t, "updated", c.ingestDocument(upload("Plan.note", "Second\n")).Status, "updated")
	equal(t, "the original", w.read("raw/Plan.note"), "Second\n")
	equal(t, "as markdown", c.ingestDocument(args{"id": "plan", "content": "# Plan\n\nThird\n"}).Status, "updated")
	equal(t, "the old original", w.read("raw/Plan.note"), "Second\n")

	contains(t, c.call("ingest_document", upload("all.bundle", "a.md=A\nb.md=B")).text, "2 created")
	equal(t, "another of that name", c.ingestDocument(upload("all.bundle", "c.md=C")).Status, "conflict")
	equal(t, "a batch agrees", w.ingest(0).tally(), counts{"unchanged": 3})
}

func TestFileReadInAnotherEncodingStaysIngested(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"raw/a.csv": "Name,Town\nZo\xe9,K\xf6ln\n"})
	contains(t, w.ingest(1).of("raw/a.csv").remarks(), "--encoding")
	w.ingest(0, "--encoding", "windows-1252")
	contains(t, w.read("wiki/a.md"), "Köln")
	equal(t, "the next run", w.ingest(0).tally(), counts{"unchanged": 1})
	w.write("raw/a.csv", "Name\nRen\xe9\n")
	w.ingest(1)
}
