package e2e

import (
	"encoding/base64"
	"strings"
	"testing"
)

func TestDocumentNames(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	c := w.connect()
	for _, test := range []struct {
		arguments  args
		id, source string
	}{
		{args{"content": "# First Steps!\n"}, "first-steps", "raw/first-steps.md"},
		{args{"content": "# Heading\n", "title": "Final title"}, "final-title", "raw/final-title.md"},
		{args{"content": "# 故障处理\n"}, "故障处理", "raw/故障处理.md"},
		{args{"content": "---\nid: own\n---\n# Second\n"}, "own", "raw/own.md"},
		{args{"content": "---\nid: ignored\n---\n# Third\n", "id": "given"}, "given", "raw/given.md"},
		{args{"content": "# Fourth\n", "filename": "ops/notes.md"}, "fourth", "raw/ops/notes.md"},
		{args{"base64": base64.StdEncoding.EncodeToString([]byte("# Fifth\n")), "filename": "5.md"}, "fifth", "raw/5.md"},
	} {
		got := c.ingestDocument(test.arguments)
		equal(t, "status, id and source", []string{got.Status, got.ID, got.Source}, []string{"created", test.id, test.source})
		contains(t, w.read(got.Path), test.source)
	}
	equal(t, "the stored source", w.read("raw/first-steps.md"), "# First Steps!\n")
	w.dropState()
	w.untouched("wiki", func() { equal(t, "a batch after them", w.ingest(0).tally(), counts{"unchanged": 7}) })
}

func TestDocumentWithATakenSlugGetsAFreeOne(t *testing.T) {
	t.Parallel()
	c := newWiki(t, nil).connect()
	first, second := c.ingestDocument(args{"content": "# Plan: B\n"}), c.ingestDocument(args{"content": "# Plan, B\n\nOther.\n"})
	equal(t, "status", second.Status, "created")
	equal(t, "the first node's title", c.node(first.ID).Title, "Plan: B")
}

func TestDocumentUpdatesByIDOrTitle(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/ops/rota.md": playbook})
	c := w.connect()
	byTitle := c.ingestDocument(args{"content": strings.Replace(playbook, "walrus", "narwhal", 1)})
	equal(t, "by title", []string{byTitle.Status, byTitle.ID}, []string{"updated", "ops/rota"})
	contains(t, w.read("raw/ops/rota.md"), "narwhal")

	byID := c.ingestDocument(args{"id": "ops/rota", "content": "# Pager duty\n\nAll new.\n"})
	equal(t, "by id", []string{byID.Status, c.node("ops/rota").Title}, []string{"updated", "Pager duty"})
	equal(t, "nodes", c.overview().NodeCount, 1)
}

func TestUnrelatedTextOfTheSameTitleConflicts(t *testing.T) {
	t.Parallel()
	const whales = `# Notes

Humpback whales migrate thousands of kilometres between polar feeding grounds and tropical lagoons every year.
Males sing long songs whose phrases drift across whole ocean basins, while calves drink rich milk, gain weight
quickly, and learn bubble netting from older relatives hunting krill near icy coasts. Researchers photograph
flukes because each pattern identifies one animal throughout decades spent wandering beneath stormy southern waves.
`
	const taxes = `# Notes

Quarterly invoices must reach accounting before payroll closes, otherwise reimbursement slips into next month.
Attach receipts, cost centre codes plus written approval by your manager. Auditors sample ledgers twice annually
to verify depreciation schedules, currency conversions or vendor contracts against signed purchase orders.
Late filings incur penalties, so finance sends reminders on Mondays until all outstanding forms are submitted.
`
	w := newWiki(t, nil)
	c := w.connect()
	c.ingestDocument(args{"content": whales})
	var conflict document
	w.untouched(".", func() { conflict = c.ingestDocument(args{"content": taxes}) })
	equal(t, "status", conflict.Status, "conflict")
	equal(t, "under the offered id", c.ingestDocument(args{"content": taxes, "id": conflict.FreeID}).Status, "created")
	contains(t, c.node("notes").Body, "Humpback")
}

func TestDocumentArgumentsOutliveABatch(t *testing.T) {
	t.Parallel()
	w := newWiki(t, nil)
	c := w.connect()
	id := c.ingestDocument(args{"content": playbook, "title": "Rota", "type": "memo", "source_url": "https://example.org/rota"}).ID
	w.edit("raw/"+id+".md", "walrus", "narwhal")
	equal(t, "counts", w.ingest(0).tally(), counts{"updated": 1})
	n := c.node(id)
	equal(t, "title and type", []string{n.Title, n.Type}, []string{"Rota", "memo"})
	contains(t, w.read(n.Path), "https://example.org/rota")
}

func TestDocumentThatFailsOrIsADryRunStoresNothing(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": "# A\n"})
	c := w.connect()
	w.untouched(".", func() {
		c.refusal("ingest_document", args{})
		c.refusal("ingest_document", args{"base64": "not base64!", "filename": "b.md"})
		c.refusal("ingest_document", args{"base64": base64.StdEncoding.EncodeToString([]byte("# Caf\xe9\n")), "filename": "b.md"})
		contains(t, c.refusal("ingest_document", args{"base64": "IyBCCg=="}), "filename")
		contains(t, c.refusal("ingest_document", args{"content": "# B\n", "on_conflict": "merge"}), "merge", "overwrite", "keep")
		equal(t, "a dry run", c.ingestDocument(args{"content": playbook, "dry_run": true}).Status, "created")
	})
}

func TestDocumentConflictsWithAHandEdit(t *testing.T) {
	t.Parallel()
	each(t, map[string]string{"overwrite": "narwhal", "keep": "otter"}, func(t *testing.T, survivor string) {
		w := ingested(t, files{"raw/on-call.md": playbook})
		c := w.connect()
		w.edit("wiki/on-call.md", "walrus", "otter")
		arguments := args{"id": "on-call", "content": strings.Replace(playbook, "walrus", "narwhal", 1)}
		w.untouched(".", func() {
			a := c.try("ingest_document", arguments)
			equal(t, "status", decode[document](t, a).Status, "conflict")
			contains(t, a.text, "otter", "narwhal", "overwrite", "keep")
		})
		arguments["on_conflict"] = map[string]string{"narwhal": "overwrite", "otter": "keep"}[survivor]
		c.call("ingest_document", arguments)
		contains(t, c.node("on-call").Body, survivor)
		equal(t, "a batch after it", w.ingest(0).tally(), counts{"unchanged": 1})
	})
}

func TestDocumentFollowsASourceRenamedByHand(t *testing.T) {
	t.Parallel()
	revised := strings.Replace(playbook, "walrus", "narwhal", 1)
	for name, test := range map[string]struct {
		arguments args
		source    string
	}{
		"by id":             {args{"id": "rota", "content": revised}, "raw/ops/duty.md"},
		"by title":          {args{"content": revised}, "raw/ops/duty.md"},
		"the same text":     {args{"content": playbook}, "raw/ops/duty.md"},
		"in another format": {args{"id": "rota", "base64": base64.StdEncoding.EncodeToString([]byte("New.")), "filename": "new.txt"}, "raw/new.txt"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := ingested(t, files{"raw/rota.md": playbook})
			w.writeAll(files{"raw/ops/duty.md": playbook, "raw/a.bak": playbook})
			w.remove("raw/rota.md")
			got := w.connect().ingestDocument(test.arguments)
			equal(t, "status, id and source", []string{got.Status, got.ID, got.Source}, []string{"updated", "rota", test.source})
			equal(t, "a batch after it", w.ingest(0).tally(), counts{"unchanged": 1, "skipped": 1})
		})
	}
}

func TestDocumentFollowsAnArchiveRenamedByHand(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/old.zip": zipOf(t, files{"a.md": "# A\n", "b.md": "# B\n"})})
	w.rename("raw/old.zip", "raw/new.zip")
	w.connect().ingestDocument(args{"id": "old/a", "content": "# A\n\nMore.\n"})
	equal(t, "a batch after it", w.ingest(0).tally(), counts{"unchanged": 1, "updated": 1})
}

func TestDocumentLeavesAFileThatMayBeAnothersSource(t *testing.T) {
	t.Parallel()
	w := ingested(t, files{"raw/a.md": playbook, "raw/b.md": playbook})
	w.remove("raw/a.md")
	w.rename("raw/b.md", "raw/c.md")
	equal(t, "the source", w.connect().ingestDocument(args{"id": "a", "content": "# A\n"}).Source, "raw/a.md")
	equal(t, "the renamed file", w.read("raw/c.md"), playbook)
}

func TestDocumentKeepsARenamedOriginalWithheld(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, teamStage(""), files{"raw/a.md": secretPage, "raw/b.md": secretPage + "\nMore.\n"}).trust()
	w.ingest(0)
	w.rename("raw/a.md", "raw/replaced.md")
	w.rename("raw/b.md", "raw/left.md")
	c := w.connect()
	equal(t, "the source", c.ingestDocument(args{"id": "a", "content": "# Login\n"}).Source, "raw/replaced.md")
	c.ingestDocument(args{"id": "b", "base64": base64.StdEncoding.EncodeToString([]byte("New.")), "filename": "new.txt"})
	equal(t, "a batch after them", w.ingest(0).tally(), counts{"unchanged": 2})
	contains(t, w.read("raw/.gitignore"), "/left.md")
}
