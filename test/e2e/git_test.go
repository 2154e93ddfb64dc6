package e2e

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

var teamWiki = files{"raw/a.md": playbook, "raw/b.md": "# B\n\nOne.\n\nTwo.\n\nThree.\n", "src/main.go": "one\n", "notes.txt": "one\n"}

func (c *client) note(id, text string) { c.call("record_finding", args{"id": id, "text": text}) }

func (c *client) findings(id string) (texts []string) {
	for _, f := range c.node(id).Findings {
		texts = append(texts, f.Text)
	}
	return sorted(texts)
}

func TestSaveCommitsOnlyTheWiki(t *testing.T) {
	t.Parallel()
	remote := shared(t, teamWiki)
	ann, bob := remote.clone("Ann"), remote.clone("Bob")
	other := bob.connect()
	other.note("b", "Bob's")
	other.save(args{})

	c := ann.connect()
	c.note("a", "Ann's")
	ann.writeAll(files{"src/main.go": "staged\n", "src/new.go": "new\n", "wiki/*[x] 规模.md": "# Odd\n", "wiki/.secret": "", "raw/~$a.docx": ""})
	ann.git("add", "src")
	ann.writeAll(files{"src/main.go": "and then dirty\n", "notes.txt": "dirty\n"})
	ann.untouched(".", func() {
		equal(t, "pending", c.pending().lines(), []string{"added wiki/*[x] 规模.md", "modified wiki/a.md", "modified wiki/log.md"})
	})
	result := c.save(args{"message": "--amend $(id)\n\n# Why"})
	equal(t, "result", []any{result.Committed, result.Pushed, result.Commit}, []any{true, true, remote.git("rev-parse", "main")})
	equal(t, "the rest", ann.git("status", "--short"), " M notes.txt\nMM src/main.go\nA  src/new.go\n?? raw/~$a.docx\n?? wiki/.secret")
	equal(t, "what was staged", ann.git("show", ":src/main.go"), "staged")
	equal(t, "history", remote.git("log", "--format=%an: %B", "-2"), "Ann: --amend $(id)\n\n# Why\n\nBob: Update b")
	equal(t, "Bob's came in", c.findings("b"), []string{"Bob's"})
	equal(t, "again", c.save(args{}), saved{Message: "There was nothing to commit."})
}

func TestRecordsOnOneNodeMerge(t *testing.T) {
	t.Parallel()
	remote := shared(t, teamWiki)
	first := remote.clone("First").connect()
	first.note("a", "Withdrawn")
	first.save(args{})
	ann, bob := remote.clone("Ann"), remote.clone("Bob")
	a, b := ann.connect(), bob.connect()
	for name, c := range map[string]*client{"Ann": a, "Bob": b} {
		c.note("a", name+"'s")
		c.note("b", name+"'s")
		c.call("link_nodes", args{"from": "a", "to": name, "type": "related-to"})
		c.call("record_rule", args{"id": "a", "when": args{}, "outcomes": args{name: args{"value": "1", "status": "success"}}})
		c.ingestDocument(args{"id": "same", "content": "# Same\n"})
	}
	a.call("retract", args{"id": "a", "finding": "Withdrawn"})
	a.call("edit_node", args{"id": "b", "old": "One.", "new": "First."})
	b.call("edit_node", args{"id": "b", "old": "Three.", "new": "Third."})
	ann.edit("wiki/b.md", "title: B\n", "title: B # Ann says\n")
	bob.edit("wiki/b.md", "findings:", "# Bob says\nfindings:")
	logged := strings.Count(ann.read("wiki/log.md")+bob.read("wiki/log.md"), "## [") - strings.Count(remote.git("show", "main:wiki/log.md"), "## [")

	a.call("save_changes", args{})
	b.call("save_changes", args{})
	a.call("save_changes", args{})
	equal(t, "both clones", ann.texts("wiki"), bob.texts("wiki"))
	n := a.node("a")
	equal(t, "records", []any{a.findings("a"), a.findings("b"), len(n.Relations), len(n.Rules)}, []any{[]string{"Ann's", "Bob's"}, []string{"Ann's", "Bob's"}, 2, 2})
	contains(t, ann.read("wiki/b.md"), "First.", "Third.", "# Ann says", "# Bob says")
	equal(t, "log lines", strings.Count(ann.read("wiki/log.md"), "## ["), logged)
	equal(t, "a later ingest", ann.ingest(0).tally(), counts{"unchanged": 3})
}

func TestManyPeopleSaveAtOnce(t *testing.T) {
	t.Parallel()
	remote := shared(t, teamWiki)
	var saving sync.WaitGroup
	var want []string
	for i := range 4 {
		c, text := remote.clone(fmt.Sprint("User", i)).connect(), fmt.Sprint("Finding ", i)
		c.note("a", text)
		want = append(want, text)
		saving.Go(func() {
			if err := c.succeeds("save_changes", args{}); err != nil {
				t.Error(err)
			}
		})
	}
	saving.Wait()
	equal(t, "findings", remote.clone("Last").connect().findings("a"), want)
}

func TestFindingFollowsAMove(t *testing.T) {
	t.Parallel()
	remote := shared(t, teamWiki)
	a, b := remote.clone("Ann").connect(), remote.clone("Bob").connect()
	a.call("move_node", args{"id": "a", "to": "ops/moved"})
	a.note("ops/moved", "Ann's")
	b.note("a", "Bob's")
	a.call("save_changes", args{})
	b.call("save_changes", args{"message": "Note it"})
	equal(t, "findings", b.findings("ops/moved"), []string{"Ann's", "Bob's"})

	b.call("edit_node", args{"id": "ops/moved", "append": "More words."})
	history := b.call("node_history", args{"id": "ops/moved"}).text
	contains(t, history, "Not saved yet", "+More words.", "Bob", "Note it", "added a finding: ", "Bob's", "moved from wiki/a.md", "Someone", "created")
}

func TestConflictKeepsTheCommitLocal(t *testing.T) {
	t.Parallel()
	each(t, map[string]func(c *client, name string){
		"text": func(c *client, name string) { c.call("edit_node", args{"id": "b", "old": "Two.", "new": name}) },
		"key":  func(c *client, name string) { c.call("edit_node", args{"id": "b", "set": args{"owner": name}}) },
		"deletion": func(c *client, name string) {
			if c.note("b", name); name == "Ann" {
				c.call("delete_node", args{"id": "b"})
			}
		},
	}, func(t *testing.T, change func(*client, string)) {
		remote := shared(t, teamWiki)
		bob := remote.clone("Bob")
		a, b := remote.clone("Ann").connect(), bob.connect()
		change(a, "Ann")
		change(b, "Bob")
		theirs := a.save(args{}).Commit
		bob.untouched("wiki", func() {
			result := b.save(args{})
			equal(t, "result", []any{result.Committed, result.Pushed, result.Conflicts}, []any{true, false, []string{"wiki/b.md"}})
			contains(t, result.Message, "conflict", "stays local")
		})
		equal(t, "state", bob.git("status", "--short", "--branch"), "## main...origin/main [ahead 1, behind 1]")
		equal(t, "the remote", remote.git("rev-parse", "main"), theirs)
	})
}

func TestStrandedCommitGoesOutNextTime(t *testing.T) {
	t.Parallel()
	remote := shared(t, teamWiki)
	c := remote.clone("Ann").connect()
	remote.script("hooks/pre-receive", "echo closed for the night; exit 1")
	c.note("a", "Ann's")
	contains(t, c.refusal("save_changes", args{}), "Committed.", "closed for the night")
	equal(t, "unpushed", c.pending().Unpushed, 1)
	remote.remove("hooks/pre-receive")
	result := c.save(args{})
	equal(t, "result", []any{result.Committed, result.Pushed, result.Commit}, []any{false, true, remote.git("rev-parse", "main")})
}

func TestSavingSomePathsKeepsTheRestUnsaved(t *testing.T) {
	t.Parallel()
	remote := shared(t, teamWiki)
	bob := remote.clone("Bob")
	a, b := remote.clone("Ann").connect(), bob.connect()
	a.note("a", "Ann's")
	a.save(args{})
	b.note("a", "Not yet")
	b.note("b", "Ready")
	for _, path := range []string{"../x", ".git/config", "okfwiki.yaml", "wiki/none.md", "/etc/passwd"} {
		contains(t, b.refusal("save_changes", args{"paths": []string{path}}), "paths")
	}
	equal(t, "pushed", b.save(args{"paths": []string{"./wiki/b.md"}}).Pushed, true)
	equal(t, "left", bob.git("status", "--short"), " M wiki/a.md\n M wiki/log.md")
	equal(t, "findings", b.findings("a"), []string{"Ann's", "Not yet"})
	lacks(t, remote.git("show", "main:wiki/a.md"), "Not yet")
}

func TestSaveRefuses(t *testing.T) {
	t.Parallel()
	each(t, map[string]func(*wiki){
		"detached head": func(w *wiki) { w.git("checkout", "--quiet", "--detach") },
		"merge is under way": func(w *wiki) {
			w.git("checkout", "--quiet", "-b", "side")
			w.git("commit", "--quiet", "--allow-empty", "--message=Side")
			w.git("checkout", "--quiet", "main")
			w.git("merge", "--no-ff", "--no-commit", "side")
		},
		"no secrets": func(w *wiki) { w.script(".git/hooks/pre-commit", "echo no secrets; exit 1") },
	}, func(t *testing.T, prepare func(*wiki)) {
		w := shared(t, teamWiki).clone("Ann")
		prepare(w)
		c := w.connect()
		c.note("a", "Ann's")
		before := w.git("status", "--short") + w.git("rev-parse", "HEAD")
		_, cause, _ := strings.Cut(strings.ReplaceAll(t.Name(), "_", " "), "/")
		contains(t, c.refusal("save_changes", args{}), cause)
		equal(t, "git's state", w.git("status", "--short")+w.git("rev-parse", "HEAD"), before)
	})
}

func TestFirstSaveOfAWikiInASubfolder(t *testing.T) {
	t.Parallel()
	w := newWiki(t, files{"docs/raw/a.md": "# A\n", "docs/.gitignore": "*.tmp\n", "docs/raw/x.tmp": "", "other.md": ""})
	w.git("init", "--quiet", "--initial-branch=trunk")
	w.dir = w.path("docs")
	w.ingest(0)
	c := w.connect()
	result := c.save(args{})
	equal(t, "with no remote or name", []any{result.Committed, result.Pushed, w.git("ls-files")}, []any{true, false, "docs/raw/a.md\ndocs/wiki/a.md\ndocs/wiki/log.md"})

	remote := newFolder(t, nil)
	remote.git("init", "--quiet", "--bare")
	w.git("remote", "add", "origin", remote.root)
	equal(t, "to an empty remote", c.save(args{}).Commit, remote.git("rev-parse", "trunk"))
}

func TestSaveNeverAsksForAPassword(t *testing.T) {
	t.Parallel()
	w := shared(t, teamWiki).clone("Ann")
	w.git("remote", "set-url", "origin", demandingPassword(t))
	w.home.script("askpass", "touch \"$0.ran\"; echo x")
	w.env = []string{"GIT_ASKPASS=" + w.home.path("askpass"), "SSH_ASKPASS=" + w.home.path("askpass"), "NO_PROXY=127.0.0.1", "no_proxy=127.0.0.1"}
	c := w.connect()
	c.note("a", "Ann's")
	contains(t, c.refusal("save_changes", args{}), "Committed.", "Not pushed")
	equal(t, "asked", w.home.exists("askpass.ran"), false)
}

func TestSaveHoldsBackWhatAStageWithholds(t *testing.T) {
	t.Parallel()
	w := withTeamPlugin(t, "", files{"raw/old.md": "# Old\n\nhunter2 of old\n", "raw/open.md": "# Open\n"})
	w.git("init", "--quiet")
	w.ingest(0)
	c := w.connect()
	c.save(args{})
	w.writeAll(files{"okfwiki.yaml": teamStage(""), "raw/old.md": "# Old\n\nhunter2 anew\n", "raw/a.md": secretPage, "raw/no.md": "CONFIDENTIAL"})
	w.trust().ingest(0)
	w.write("raw/unseen.md", "hunter2")
	equal(t, "held back", c.pending().HeldBack, []string{"raw/old.md", "raw/unseen.md"})
	c.save(args{"paths": []string{"raw"}})
	c.save(args{})
	equal(t, "sources", w.git("ls-files", "raw", "tools"), "raw/.gitignore\nraw/old.md\nraw/open.md")
	lacks(t, w.git("show", "HEAD:raw/old.md"), "anew")
	lacks(t, c.call("node_history", args{"id": "old"}).text, "hunter2")
	contains(t, c.refusal("save_changes", args{"paths": []string{"tools/words.txt"}}), "plugin")
	c.save(args{"paths": []string{"raw/a.md"}})
	contains(t, w.git("ls-files"), "raw/a.md")
}

func TestAdditionsToALibrarysNotesMerge(t *testing.T) {
	t.Parallel()
	remote, start := newFolder(t, nil), newFolder(t, files{"01-fleeting-notes/.keep": ""})
	remote.git("init", "--quiet", "--bare", "--initial-branch=main")
	start.git("init", "--quiet", "--initial-branch=main")
	start.git("add", ".")
	start.git("commit", "--quiet", "--message=Start")
	start.git("push", "--quiet", remote.root, "main")
	bob := remote.clone("Bob")
	people := map[string]*client{"Ann": remote.clone("Ann").connect("--sync=false"), "Bob": bob.connect("--sync=false")}
	for round := range 2 {
		for name, c := range people {
			c.call("append_fleeting", args{"content": fmt.Sprint(name, " thought ", round)})
			c.call("add_quote", args{"source_title": "A Book", "author": "Its Author", "text": fmt.Sprint(name, " quoted ", round), "why": "It holds."})
		}
		for _, name := range []string{"Ann", "Bob", "Ann"} {
			people[name].call("save_changes", args{})
		}
	}
	all := fmt.Sprint(bob.texts("01-fleeting-notes"), bob.texts("02-literature-notes"))
	contains(t, all, "Ann thought 0", "Bob thought 0", "Ann thought 1", "Bob thought 1", "Ann quoted 0", "Bob quoted 0", "Ann quoted 1", "Bob quoted 1")
	equal(t, "reasons", strings.Count(all, "It holds."), 4)
	equal(t, "found at once", len(people["Bob"].search("thought").ids()), 1)
}
