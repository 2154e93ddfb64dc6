package store

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/testkit"
)

func open(t *testing.T, files map[string]string) *Store {
	t.Helper()
	s, err := Open(t.TempDir(), "log.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	for name, text := range files {
		testkit.Write(t, s.dir, name, text)
	}
	return s
}

func commitAll(t *testing.T, s *Store, changes ...*Change) {
	t.Helper()
	w, err := s.Lock(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer w.Unlock()
	w.Commit(changes...)
}

func wantText(t *testing.T, s *Store, name, want string) {
	t.Helper()
	if got, _, _ := s.Read(name); got != want {
		t.Errorf("%s (-want +got):\n%s", name, cmp.Diff(want, got))
	}
}

func TestOneBadChangeHarmsOnlyItself(t *testing.T) {
	s := open(t, map[string]string{"a.md": "a", "locked.md": "l", ".git/config": "secret"})
	if err := errors.Join(
		os.Symlink(".git", filepath.Join(s.dir, "inside")), os.Symlink(t.TempDir(), filepath.Join(s.dir, "outside")),
		os.Symlink(".git/config", filepath.Join(s.dir, "link.md")), os.Chmod(filepath.Join(s.dir, "locked.md"), 0o444),
	); err != nil {
		t.Fatal(err)
	}
	good := &Change{Files: []File{{Path: "new/good.md", Text: "good"}}, Log: LogEntry{"d", "ingest", "good", "G"}}
	changes := []*Change{good}
	for _, file := range []File{
		{Path: "../x.md"}, {Path: "/x.md"}, {Path: ".git/x"}, {Path: "a/.env"}, {Path: "OKFWIKI.yaml"}, {Path: "a\nb.md"}, {Path: ""},
		{Path: "inside/x.md"}, {Path: "outside/x.md"}, {Path: "link.md", Replaces: okf.HashText("secret")},
		{Path: "a.md"}, {Path: "a.md", Replaces: "old"}, {Path: "a.md/x.md"}, {Path: "locked.md", Replaces: okf.HashText("l")},
		{Path: strings.Repeat("x", 300)},
	} {
		changes = append(changes, &Change{Files: []File{{Path: "first.md"}, file}, Log: LogEntry{"d", "ingest", "bad", "B"}})
	}
	commitAll(t, s, changes...)
	for _, change := range changes {
		if (change.Err == nil) != (change == good) {
			t.Errorf("writing %q: %v", change.Files[len(change.Files)-1].Path, change.Err)
		}
	}
	wantText(t, s, "new/good.md", "good")
	wantText(t, s, "log.md", NewLog+"## [d] ingest | ID: good | Title: G\n")
	for _, name := range []string{"first.md", "link.md", "inside/config", "../" + filepath.Base(s.dir) + "/a.md"} {
		if text, _, err := s.Read(name); err == nil {
			t.Errorf("read %q from %s", text, name)
		}
	}
}

func TestAnEditDuringACommitWins(t *testing.T) {
	s := open(t, map[string]string{"a.md": "old", "log.md": NewLog})
	s.Fault = func(operation, _ string) error {
		if operation == "append" {
			testkit.Write(t, s.dir, "a.md", "by hand")
		}
		return nil
	}
	change := &Change{Files: []File{{Path: "b.md"}, {Path: "a.md", Text: "ours", Replaces: okf.HashText("old")}}, Log: Logged("edit", "a", "A")}
	if commitAll(t, s, change); !errors.Is(change.Err, ErrStale) {
		t.Errorf("error = %v", change.Err)
	}
	wantText(t, s, "a.md", "by hand")
	wantText(t, s, "log.md", NewLog)
	if files := s.Names("."); len(files) != 3 {
		t.Errorf("left %v", files)
	}
}

func TestARecordFromACloneReachesNothing(t *testing.T) {
	record := fmt.Sprintf(`{"version":1,"token":"t","changes":[{"files":[{"path":"a.md","new":%q},{"path":".git/hooks/x","new":%q}]}]}`,
		okf.HashText("a"), okf.HashText("run"))
	s := open(t, map[string]string{pendingFile: record + "\n", "a.md": "a", ".git/hooks/.okfwiki-t-0-1.tmp": "run"})
	if err := s.Settle(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantText(t, s, ".git/hooks/x", "")
	wantText(t, s, pendingFile, "")
}

func TestLogShapes(t *testing.T) {
	entry := LogEntry{"2026-02-02", "finding", "a | Title: b", "One\n## [x] <b> [l](u)"}
	const subject = `ID: a \| Title: b | Title: One ## [x] \<b> [l]\(u)`
	for before, after := range map[string]string{
		"":                                  "## [2026-02-02] finding | " + subject + "\n",
		"# Log\r\nend":                      "# Log\r\nend\r\n## [2026-02-02] finding | " + subject + "\r\n",
		"# H\n\n## 2026-01-01\n* Began.\n":  "# H\n\n## 2026-02-02\n\n* **Finding**: " + subject + "\n\n## 2026-01-01\n* Began.\n",
		"## 2026-02-02\n\n- **Made** it.\n": "## 2026-02-02\n\n* **Finding**: " + subject + "\n- **Made** it.\n",
	} {
		s := open(t, map[string]string{"log.md": before})
		commitAll(t, s, &Change{Files: []File{{Path: "a.md"}}, Log: entry})
		wantText(t, s, "log.md", after)
		timeline, err := new(Timeline).Events(s)
		if want := (LogEntry{entry.Date, entry.Action, entry.ID, okf.OneLine(entry.Title)}); err != nil || len(timeline) == 0 || timeline[0].LogEntry != want {
			t.Errorf("timeline = %v, %v", timeline, err)
		}
	}
}

func FuzzLog(f *testing.F) {
	f.Add("## 2026-01-01\n* **A**: b\n", "id", "title")
	f.Add("## [d] a | ID: b | Title: c", "a|b", "<\n")
	f.Fuzz(func(t *testing.T, log, id, title string) {
		entry := LogEntry{"2026-01-01", "edit", id, title}
		if line := entry.line(); strings.ContainsAny(line, "\r\n") {
			t.Fatalf("the entry takes several lines: %q", line)
		}
		parseLine(log)
		parseBullet(log, entry.Date)
		if newestDay(log) >= 0 && !strings.Contains(withBullets(log, []LogEntry{entry}), "\n"+entry.bullet()) {
			t.Fatalf("the entry was not added to %q", log)
		}
	})
}

func TestAStampNeverVouchesForAChangedFile(t *testing.T) {
	s := open(t, nil)
	name, past := filepath.Join(s.dir, "a.md"), time.Now().Add(-time.Hour)
	var last Stamp
	for i := range 200 {
		testkit.Write(t, s.dir, "a.md", fmt.Sprint(i%10))
		if i >= 197 { // as `cp -p` does
			time.Sleep(20 * time.Millisecond)
			_ = os.Chtimes(name, past, past)
		}
		info, err := s.Stat("a.md")
		if err != nil || last.Vouches(info.Stamp) {
			t.Fatalf("write %d went unseen (%v)", i, err)
		}
		last = info.Stamp
	}
	if info, _ := s.Stat("a.md"); !last.Vouches(info.Stamp) {
		t.Error("a file at rest has no stamp")
	}
}

func TestAListingIsSortedByPath(t *testing.T) {
	// Some of these signs sort before a slash, and some after.
	random, parts := rand.New(rand.NewPCG(1, 2)), []string{"a", "a b", "a-b", "a.b", "a0", "b", "é"}
	files := map[string]string{}
	for range 300 {
		name := parts[random.IntN(len(parts))] + ".md"
		for range random.IntN(4) {
			name = parts[random.IntN(len(parts))] + "/" + name
		}
		files[name] = ""
	}
	var listed []string
	for _, file := range open(t, files).List(".", func(string, bool) bool { return true }).Files {
		listed = append(listed, file.Path)
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(files)), listed); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
