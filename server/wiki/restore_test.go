package wiki

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func (f *fixture) content() tree {
	files := f.files()
	delete(files, "wiki/log.md")
	return files
}

func TestRestoreUndoesEachKindOfWrite(t *testing.T) {
	for _, w := range everyKindOfWrite() {
		if w.prepare != nil || w.name == "new document" {
			continue
		}
		t.Run(w.name, func(t *testing.T) {
			f := newFixture(t, tree{"raw/a.md": withWidget, "wiki/b.md": "See [[a]].\n"})
			f.ingestAll()
			before := f.content()
			if err := w.run(t.Context(), f); err != nil {
				t.Fatal(err)
			}
			id := "a"
			if w.name == "move" {
				id = "deep/er/c"
			}
			must(f.Restore(t.Context(), RestoreRequest{ID: id}))
			if diff := cmp.Diff(before, f.content()); diff != "" {
				t.Error(diff)
			}
			equal(t, "next ingest", f.ingestAll(), "1 unchanged")
		})
	}
}

func TestRestoreKeepsWhatWasRecordedSince(t *testing.T) {
	f := newFixture(t, tree{"p.md": "one\n"})
	must(f.Edit(t.Context(), EditRequest{ID: "p", Old: "one", New: new("two")}))
	must(f.RecordFinding(t.Context(), FindingRequest{ID: "p", Text: "later"}))
	for _, body := range []string{"one\n", "two\n"} {
		must(f.Restore(t.Context(), RestoreRequest{ID: "p"}))
		equal(t, "body", f.read("p").Body, body)
		equal(t, "findings", len(f.read("p").Findings), 1)
	}
	equal(t, "versions", len(must(f.Versions(t.Context(), "p")).Versions), 4)
	refused(t, errorOf(f.Restore(t.Context(), RestoreRequest{"p", 9})), "1 to 4")
	refused(t, errorOf(f.Restore(t.Context(), RestoreRequest{ID: "q"})), "no earlier version")
}

func TestADeletedNodeStaysDeleted(t *testing.T) {
	f := newFixture(t, tree{"raw/[a]*.md": withWidget, "raw/a.md": "[b](%5Ba%5D*.md)\n", "raw/.okfignore": "# mine"})
	f.ingestAll()
	receipt := must(f.Delete(t.Context(), DeleteRequest{"[a]*"}))
	equal(t, "backlinks", quoteIDs(receipt.Backlinks), `"a"`)
	equal(t, "next ingest", f.ingestAll(), "1 unchanged")
	equal(t, "source", f.files()["raw/[a]*.md"], withWidget)
	equal(t, "files", len(f.content()), 4)

	again := must(f.IngestDocument(t.Context(), DocumentRequest{ID: "[a]*", Content: withWidget}))
	equal(t, "added again", again.Path+" "+again.Source, "wiki/[a]*.md raw/[a]*-2.md")
}

func TestHistoryIsKeptForThirtyDays(t *testing.T) {
	day := func(age int) string {
		return ".okfwiki/history/" + time.Now().UTC().AddDate(0, 0, -age).Format(time.DateOnly) + "/record"
	}
	f := newFixture(t, tree{"p.md": "one\n", day(30): "", day(32): ""})
	must(f.Edit(t.Context(), EditRequest{ID: "p", Append: "two"}))
	for age, kept := range map[int]bool{30: true, 32: false} {
		_, err := os.Stat(filepath.Join(f.dir, day(age)))
		equal(t, day(age)+" is kept", err == nil, kept)
	}
}

func TestAPrivateNodeStaysPrivate(t *testing.T) {
	f := newFixture(t, tree{"p.md": "secret\n"})
	if err := os.Chmod(filepath.Join(f.dir, "p.md"), 0o600); err != nil {
		t.Fatal(err)
	}
	must(f.Edit(t.Context(), EditRequest{ID: "p", Append: "two"}))
	must(f.Move(t.Context(), MoveRequest{"p", "q"}))
	copies := 0
	_ = filepath.Walk(f.dir, func(name string, info os.FileInfo, err error) error {
		if text, _ := os.ReadFile(name); strings.Contains(string(text), "secret") {
			copies++
			equal(t, name, info.Mode().Perm(), 0o600)
		}
		return err
	})
	equal(t, "copies", copies, 3)
}
