package wiki

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// rerun ingests as another version of the program would, with nothing to skip by.
func (f *fixture) rerun() string {
	f.options.BuiltIns[0].Env = append(f.options.BuiltIns[0].Env, "UNSET")
	return f.ingestAll()
}

func TestAMovedNodesLinkIsNotReadFromItsSourcesFolder(t *testing.T) {
	f := newFixture(t, tree{"raw/README.md": "top", "raw/ops/README.md": "ops", "raw/ops/a.md": "[x](README.md)"})
	f.ingestAll()
	must(f.Move(t.Context(), MoveRequest{"ops/a", "ops/old/a"}))
	equal(t, "backlinks", f.backlinks("README")+"|"+f.backlinks("ops/README"), `|"ops/old/a"`)
}

func TestACopiedNodeDoesNotTakeTheSource(t *testing.T) {
	f := newFixture(t, tree{"raw/release-plan.md": "one"})
	f.ingestAll()
	copied := strings.NewReplacer("id: release-plan", "id: q3", "\none", "\nmine").Replace(f.files()["wiki/release-plan.md"])
	f.put(tree{"wiki/q3.md": copied, "raw/release-plan.md": "two"})
	equal(t, "ingest", f.ingestAll(), "1 updated")
	equal(t, "bodies", f.read("release-plan").Body+f.read("q3").Body, "twomine")
}

func TestAMoveInAnOlderWikiCausesNoConflict(t *testing.T) {
	f := newFixture(t, tree{
		"raw/a.md": "[b](b.md)", "wiki/a.md": "---\nsource_files: [raw/a.md]\n---\n[b](b.md)",
		"raw/b.md": "[a](a.md)", "wiki/b.md": "---\nsource_files: [raw/b.md]\n---\n[a](a.md)",
	})
	must(f.Move(t.Context(), MoveRequest{"b", "x/c"}))
	equal(t, "ingest", f.ingestAll(), "2 unchanged")
	equal(t, "backlinks", f.backlinks("x/c")+f.backlinks("a"), `"a""x/c"`)
}

func TestFrontmatterLinksFollowTheSourceAfterAMove(t *testing.T) {
	f := newFixture(t, tree{"raw/a.md": "---\nup: \"[[b]]\"\nrelations: [{type: needs, id: b}]\n---\n", "raw/b.md": "b"})
	f.ingestAll()
	must(f.Link(t.Context(), LinkRequest{"a", "b", "mine"}))
	must(f.Move(t.Context(), MoveRequest{"b", "c"}))
	equal(t, "next ingest", f.rerun(), "2 unchanged")
	equal(t, "rewritten", f.read("a").Relations[0].ID, "c")

	f.put(tree{"raw/a.md": "---\nup: \"[[z]]\"\nrelations: [{type: contradicts, id: b}]\n---\n"})
	f.ingestAll()
	page := f.read("a")
	equal(t, "relations", len(page.Relations) == 2 && page.Relations[0].Type == "contradicts" && page.Relations[1].Type == "mine", true)
	equal(t, "up", strings.Contains(string(page.Frontmatter), "[[z]]"), true)
}

func TestRecordingWhatTheSourceHasMakesItStay(t *testing.T) {
	f := newFixture(t, tree{"raw/a.md": "---\nrelations: b\nfindings: hello\n---\n"})
	f.ingestAll()
	equal(t, "entries without brackets", f.rerun(), "1 unchanged")
	must(f.Link(t.Context(), LinkRequest{"a", "b", "related-to"}))
	equal(t, "next ingest", f.rerun(), "1 unchanged")
	f.put(tree{"raw/a.md": "none"})
	f.ingestAll()
	equal(t, "findings", len(f.read("a").Findings), 0)
	equal(t, "relation", f.read("a").Relations[0], okf.Relation{Type: "related-to", ID: "b"})
}

func TestAResolutionReachesOnlyWhatItIsFor(t *testing.T) {
	f := newFixture(t, tree{"raw/a.md": withWidget})
	f.ingestAll()
	f.put(tree{"raw/a.md": strings.Replace(withWidget, "one", "two", 1), "widgets/Widget_a.html": "mine"})
	sent := must(f.IngestDocument(t.Context(), DocumentRequest{ID: "a", Content: "other", OnConflict: "keep"}))
	equal(t, "keep, over a source that was edited", sent.Status, "conflict")
	must(f.Ingest(t.Context(), IngestRequest{OnConflict: "overwrite"}))
	equal(t, "widget after overwrite", f.files()["widgets/Widget_a.html"], "mine")
}

func TestRestoreReplacesNoOtherNodesFiles(t *testing.T) {
	f := newFixture(t, tree{"raw/a b.md": withWidget, "wiki/p.md": "old"})
	f.ingestAll()
	must(f.Delete(t.Context(), DeleteRequest{"a b"}))
	must(f.Delete(t.Context(), DeleteRequest{"p"}))
	f.put(tree{"raw/a-b.md": withWidget + "other", "wiki/p.md": "new"})
	f.ingestAll()
	refused(t, errorOf(f.Restore(t.Context(), RestoreRequest{ID: "a b"})), "belongs to")
	refused(t, errorOf(f.Restore(t.Context(), RestoreRequest{ID: "p"})), "has taken")
}

func TestDeletingIgnoresEverySourceOfTheNode(t *testing.T) {
	f := newFixture(t, tree{"raw/a.md": "a", "raw/b.md": "b", "wiki/n.md": "---\nsource_files: [raw/a.md, raw/b.md]\n---\na"})
	must(f.Delete(t.Context(), DeleteRequest{"n"}))
	equal(t, "ingest", f.ingestAll(), "no sources")
}

func TestAHeadingInAQuoteIsNoSection(t *testing.T) {
	f := newFixture(t, tree{"p.md": "> ## Note\n> quoted\n\noutside\n\n## B\n"})
	refused(t, errorOf(f.Edit(t.Context(), EditRequest{ID: "p", Section: "Note", Content: new("new")})), "## B")
}

func TestAFolderIngestThatRunsOutOfTimeIsContinued(t *testing.T) {
	const count, limit = 1500, time.Second
	files := tree{}
	for i := range count {
		files[fmt.Sprintf("raw/%d.md", i)] = "text"
	}
	f := newFixture(t, files)
	first := must(f.ingestFolderFor(t.Context(), limit, FolderRequest{}, func(done, _ int) {
		if done > 0 {
			time.Sleep(limit)
		}
	}))
	equal(t, "some remain", first.Remaining > 0, true)
	equal(t, "accounted for", first.Counts["created"]+first.Remaining, count)
	second := must(f.IngestFolder(t.Context(), FolderRequest{}, nil))
	equal(t, "created by the second call", second.Counts["created"], first.Remaining)
	equal(t, "remaining", second.Remaining, 0)
}
