package e2e

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestSaveDoesNotBringBackWhatTheRemoteDropped(t *testing.T) {
	t.Parallel()
	each(t, map[string][]string{
		"rewound":   {"reset", "--quiet", "--hard", "HEAD~"},
		"rewritten": {"commit", "--quiet", "--amend", "--all", "--allow-empty", "--message=Purged"},
	}, func(t *testing.T, purge []string) {
		remote := shared(t, teamWiki)
		ann := remote.clone("Ann")
		ann.write("wiki/leak.md", "hunter2\n")
		ann.connect().save(args{})
		bob := remote.clone("Bob")
		ann.remove("wiki/leak.md")
		ann.git(purge...)
		ann.git("push", "--quiet", "--force")

		b := bob.connect()
		b.note("a", "Bob's")
		for range 2 {
			contains(t, b.refusal("save_changes", args{}), "Not pushed", "git pull --rebase")
		}
		bob.git("pull", "--quiet", "--rebase")
		equal(t, "pushed", b.save(args{}).Pushed, true)
		history := remote.git("log", "--patch", "main")
		contains(t, history, "Bob's")
		lacks(t, history, "hunter2")
	})
}

func TestAPullDoesNotUndoAnUnsavedMove(t *testing.T) {
	t.Parallel()
	w, _ := behind(t)
	c := w.connect()
	w.rename("wiki/a.md", "wiki/moved.md")
	w.write("wiki/other.md", "# Other\n")
	contains(t, c.refusal("save_changes", args{"paths": []string{"wiki/other.md"}}), "wiki/a.md", "unsaved")
	equal(t, "the old file is back", w.exists("wiki/a.md"), false)
	equal(t, "pushed", c.save(args{}).Pushed, true)
	contains(t, w.read("wiki/moved.md"), "Bob's")
}

func TestSaveSaysWhenGitIgnoresWhatItIsGiven(t *testing.T) {
	t.Parallel()
	w := shared(t, teamWiki).clone("Ann")
	w.writeAll(files{".git/info/exclude": "drafts/\n/private/\n", "wiki/drafts/a.md": "# A\n", "private/notes/wiki/a.md": "# A\n"})
	contains(t, w.connect().refusal("save_changes", args{"paths": []string{"wiki/drafts/a.md"}}), "ignores", "wiki/drafts/a.md")
	equal(t, "offered by default", w.connect("--root", w.path("private/notes")).tools()["save_changes"] != nil, false)
	inner := w.connect("--root", w.path("private/notes"), "--toolsets", "git")
	for _, tool := range []string{"save_changes", "list_pending_changes"} {
		contains(t, inner.refusal(tool, args{}), "ignores", "git init")
	}
}

func TestSaveSeesAnEditThatKeptTheFilesSizeAndTime(t *testing.T) {
	t.Parallel()
	remote := shared(t, teamWiki)
	w, moment := remote.clone("Ann"), time.Now().Add(-time.Hour)
	w.git("config", "core.trustctime", "false")
	must(t, os.Chtimes(w.path("wiki/b.md"), moment, moment))
	w.git("update-index", "--refresh")
	w.edit("wiki/b.md", "One.", "Uno.")
	for _, name := range []string{"wiki/b.md", ".git/index"} {
		must(t, os.Chtimes(w.path(name), moment, moment))
	}
	w.connect().save(args{})
	contains(t, remote.git("show", "main:wiki/b.md"), "Uno.")
}

func TestSaveCommitsNothingWhileTheIndexIsLocked(t *testing.T) {
	t.Parallel()
	w := shared(t, teamWiki).clone("Ann")
	c, head := w.connect(), w.git("rev-parse", "HEAD")
	c.note("a", "Ann's")
	w.write(".git/index.lock", "")
	contains(t, c.refusal("save_changes", args{}), "index.lock")
	equal(t, "the head", w.git("rev-parse", "HEAD"), head)
}

func TestHistoryAfterAMergeCommit(t *testing.T) {
	t.Parallel()
	w := shared(t, teamWiki).clone("Ann")
	w.git("checkout", "--quiet", "-b", "draft")
	w.edit("wiki/b.md", "One.", "First.")
	w.git("commit", "--quiet", "--all", "--message=Opening")
	w.git("checkout", "--quiet", "main")
	w.edit("wiki/b.md", "Three.", "Third.")
	w.git("commit", "--quiet", "--all", "--message=Ending")
	w.git("merge", "--quiet", "--no-edit", "draft")
	c := w.connect()
	history := c.call("node_history", args{"id": "b"}).text
	contains(t, history, "Opening", "Ending")
	lacks(t, history, "Not saved yet")

	c.note("b", "Ann's")
	unsaved, _, _ := strings.Cut(c.call("node_history", args{"id": "b"}).text, "Someone")
	contains(t, unsaved, "Not saved yet", "Ann's")
	lacks(t, unsaved, "changed the text")
}

// twoReaders returns a library's remote, and a client of each of two clones.
func twoReaders(t *testing.T) (folder, map[string]*client) {
	remote, start := newFolder(t, nil), newLibrary(t)
	remote.git("init", "--quiet", "--bare", "--initial-branch=main")
	start.git("init", "--quiet", "--initial-branch=main")
	start.git("add", ".")
	start.git("commit", "--quiet", "--message=Start")
	start.git("push", "--quiet", remote.root, "main")
	return remote, map[string]*client{"ann": remote.clone("Ann").connect("--sync=false"), "bob": remote.clone("Bob").connect("--sync=false")}
}

func TestCoursesAndPlansFromTwoClonesMerge(t *testing.T) {
	t.Parallel()
	remote, people := twoReaders(t)
	plan := func(name, book, section string) {
		people[name].call("save_lesson_plan", args{"book_slug": book, "title": book, "author": "A", "section": section, "plan": "- By " + name, "why": "To learn."})
	}
	saveAll := func() {
		for _, name := range []string{"ann", "bob", "ann"} {
			people[name].call("save_changes", args{})
		}
	}
	plan("ann", "dune", "One")
	plan("bob", "flow", "One")
	saveAll()
	contains(t, remote.git("show", "main:05-projects/README.md"), "|\n| [dune](dune/README.md)", "|\n| [flow](flow/README.md)", "|\n\nThe end.")

	plan("ann", "dune", "Two")
	plan("bob", "dune", "Three")
	saveAll()
	contains(t, remote.git("show", "main:05-projects/dune/teach/PLAN.md"), "## Two\n\n- By ann\n\n## Three\n\n- By bob")

	plan("ann", "dune", "Four")
	plan("bob", "dune", "Four")
	people["ann"].call("save_changes", args{})
	equal(t, "conflicts", people["bob"].save(args{}).Conflicts, []string{"05-projects/dune/teach/PLAN.md"})
}

func TestAnnotationsFromTwoClonesAreAllFound(t *testing.T) {
	t.Parallel()
	_, people := twoReaders(t)
	for name, c := range people {
		c.call("add_literature_section", args{"book_slug": "dune", "title": "Dune", "author": "A", "text": name + " noted"})
		c.call("add_quote", args{"source_title": "Dune", "author": "A", "text": name + " quoted", "why": "It holds."})
	}
	people["ann"].call("save_changes", args{})
	people["bob"].call("save_changes", args{})
	contains(t, people["bob"].call("get_source_annotations", args{"book_slug": "dune"}).text, "ann noted", "bob noted", "ann quoted", "bob quoted")
}

func TestSavingThePathsOfAWriteThatChangedNothing(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	w.git("init", "--quiet")
	c := w.connect()
	same := c.files("update_note", args{"path": focusNote, "content": w.read(focusNote)})
	c.save(args{"paths": same.Paths})
	equal(t, "saved", w.git("ls-files"), focusNote)
}
