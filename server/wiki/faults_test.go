package wiki

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

const withWidget = "# A\n\n```html\n<b>one</b>\n```\n"

type write struct {
	name    string
	prepare func(*fixture)
	run     func(context.Context, *fixture) error
}

func errorOf[T any](_ T, err error) error { return err }

func batchError(report *Report, err error) error {
	if err == nil && (report.NeedsAttention() || len(report.Orphans) > 0 && !report.Orphans[0].Pruned) {
		return errors.New(report.Summary())
	}
	return err
}

func documentError(result *DocumentResult, err error) error {
	if err == nil && result.Failed() {
		return result.Diagnostics[0]
	}
	return err
}

func everyKindOfWrite() []write {
	return []write{
		{"finding", nil, func(ctx context.Context, f *fixture) error {
			return errorOf(f.RecordFinding(ctx, FindingRequest{ID: "a", Text: "seen"}))
		}},
		{"rule", nil, func(ctx context.Context, f *fixture) error {
			return errorOf(f.RecordRule(ctx, RuleRequest{ID: "a", Outcomes: map[string]okf.Outcome{"m": {Value: "1", Status: "success"}}}))
		}},
		{"link", nil, func(ctx context.Context, f *fixture) error {
			return errorOf(f.Link(ctx, LinkRequest{"a", "b", "needs"}))
		}},
		{"retract", func(f *fixture) { must(f.Link(f.t.Context(), LinkRequest{"a", "b", "needs"})) }, func(ctx context.Context, f *fixture) error {
			return errorOf(f.Retract(ctx, RetractRequest{ID: "a", Relation: &RelationPattern{ID: "b"}}))
		}},
		{"edit", nil, func(ctx context.Context, f *fixture) error {
			return errorOf(f.Edit(ctx, EditRequest{ID: "a", Append: "more"}))
		}},
		{"move", nil, func(ctx context.Context, f *fixture) error {
			return errorOf(f.Move(ctx, MoveRequest{"a", "deep/er/c"}))
		}},
		{"delete", nil, func(ctx context.Context, f *fixture) error { return errorOf(f.Delete(ctx, DeleteRequest{"a"})) }},
		{"restore", func(f *fixture) { must(f.Delete(f.t.Context(), DeleteRequest{"a"})) }, func(ctx context.Context, f *fixture) error {
			return errorOf(f.Restore(ctx, RestoreRequest{ID: "a"}))
		}},
		{"new document", nil, func(ctx context.Context, f *fixture) error {
			return documentError(f.IngestDocument(ctx, DocumentRequest{ID: "new/n", Content: withWidget}))
		}},
		{"changed document", nil, func(ctx context.Context, f *fixture) error {
			return documentError(f.IngestDocument(ctx, DocumentRequest{ID: "a", Content: strings.Replace(withWidget, "one", "two", 1)}))
		}},
		{"prune", func(f *fixture) { _ = os.Remove(filepath.Join(f.dir, "raw/a.md")) }, func(ctx context.Context, f *fixture) error {
			return batchError(f.Ingest(ctx, IngestRequest{Prune: true}))
		}},
		{"batch", func(f *fixture) { f.put(tree{"raw/a.md": "# A\n", "raw/x/y.md": withWidget}) }, func(ctx context.Context, f *fixture) error {
			return batchError(f.Ingest(ctx, IngestRequest{}))
		}},
	}
}

// TestEachOperationFails fails the nth file operation of each kind of write, for
// every n: once, as a full disk would, and for good, which is what a crash is.
func TestEachOperationFails(t *testing.T) {
	logs := map[string]string{"appended": "# Log\n", "newest first": "# History\n\n## 2020-01-01\n* Began.\n"}
	for shape, log := range logs {
		for _, w := range everyKindOfWrite() {
			if shape != "appended" && w.name != "move" && w.name != "batch" {
				continue
			}
			t.Run(shape+"/"+w.name, func(t *testing.T) {
				f := newFixture(t, tree{"wiki/log.md": log, "raw/a.md": withWidget, "raw/b.md": "See [[a]].\n"})
				if f.ingestAll(); w.prepare != nil {
					w.prepare(f)
				}
				snapshot := t.TempDir()
				if err := os.CopyFS(snapshot, os.DirFS(f.dir)); err != nil {
					t.Fatal(err)
				}
				before := f.files()
				if err := w.run(t.Context(), f); err != nil {
					t.Fatal(err)
				}
				after := f.files()
				for _, crash := range []bool{false, true} {
					for n := 1; ; n++ {
						f.reset(snapshot)
						if !f.failAt(w, n, crash, before, after) {
							break
						}
					}
				}
			})
		}
	}
}

func (f *fixture) reset(snapshot string) {
	for _, entry := range must(os.ReadDir(f.dir)) {
		_ = os.RemoveAll(filepath.Join(f.dir, entry.Name()))
	}
	if err := os.CopyFS(f.dir, os.DirFS(snapshot)); err != nil {
		f.t.Fatal(err)
	}
}

// failAt reports false if the write has fewer than n operations.
func (f *fixture) failAt(w write, n int, crash bool, before, after tree) bool {
	count, failed := 0, ""
	f.store.Fault = func(operation, name string) error {
		if count++; count == n {
			failed = operation + " " + name
		}
		if count == n || crash && count > n {
			return syscall.ENOSPC
		}
		return nil
	}
	err := w.run(f.t.Context(), f)
	f.store.Fault = nil
	expect := func(when string, wanted ...tree) {
		f.t.Helper()
		got := sortedLog(f.files())
		if !slices.ContainsFunc(wanted, func(want tree) bool { return maps.Equal(got, sortedLog(want)) }) {
			f.t.Fatalf("failing %s (crash: %v) gave %v, and %s:\n%s", failed, crash, err, when, cmp.Diff(sortedLog(wanted[0]), got))
		}
	}

	for name, text := range f.files() {
		if text != before[name] && text != after[name] && !strings.HasSuffix(name, ".tmp") && name != "wiki/log.md" {
			f.t.Fatalf("failing %s left %s partial: %q", failed, name, text)
		}
	}
	isOneChange := w.name != "batch"
	if err == nil {
		expect("the acknowledged write is not whole", after)
	} else if !crash && isOneChange {
		expect("the failed write left a trace", before)
	}
	if err := f.store.Settle(f.t.Context()); err != nil {
		f.t.Fatalf("settling after %s: %v", failed, err)
	}
	if isOneChange {
		expect("the next writer found it half made", before, after)
	}
	if !maps.Equal(f.files(), after) {
		if err := w.run(f.t.Context(), f); err != nil {
			f.t.Fatalf("running again after %s: %v", failed, err)
		}
	}
	expect("running it again did not finish it", after)
	return count >= n
}

// sortedLog allows for a batch's documents being logged in two runs.
func sortedLog(files tree) tree {
	files = maps.Clone(files)
	files["wiki/log.md"] = strings.Join(slices.Sorted(strings.Lines(files["wiki/log.md"])), "")
	return files
}
