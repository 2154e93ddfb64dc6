package e2e

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
)

const focusNote = "03-permanent-notes/work/habits/focus.md"

func newLibrary(t *testing.T) *wiki {
	t.Helper()
	return newWiki(t, files{
		"01-fleeting-notes/idea.md":           "An idea\nabout [[deep-work]]\n",
		focusNote:                             "# Focus\n\nAttention is finite.\n",
		"04-guidance/health/sleep-routine.md": "Dim the lights. Attention fades.\n",
		"05-projects/README.md":               "# Projects\n\n| Project | Status | Notes |\n| --- | --- | --- |\n| [Go](go/README.md) | active | |\n\nThe end.\n",
		"05-projects/go/README.md":            "# Go\n",
		"08-publications/essay.html":          "<p>Attention, please</p>\n",
		"raw/original.md":                     "Attention: withheld\n",
	})
}

type written struct {
	Path    string
	Paths   []string
	Message string
}

func (c *client) files(tool string, arguments args) written {
	c.t.Helper()
	return decode[written](c.t, c.call(tool, arguments))
}

func TestLibraryListsAndReads(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	c := w.connect()
	w.untouched(".", func() {
		contains(t, string(c.call("list_areas", args{}).structured), `["health","work"]`)
		contains(t, string(c.call("list_projects", args{}).structured), `"slug":"go"`, `"readme":"05-projects/go/README.md"`)
		contains(t, string(c.call("list_fleeting", args{}).structured), `"line_count":2`, `"first_line":"An idea"`)
		contains(t, string(c.call("list_permanent_notes", args{"area": "Work"}).structured), focusNote, `"title":"focus"`, `"area":"work"`)
		contains(t, c.refusal("list_permanent_notes", args{"area": "play"}), "play", "health, work")
		equal(t, "the note", c.call("get_note", args{"path": focusNote}).text, w.read(focusNote))
		contains(t, c.call("get_guidance", args{"topic": "Sleep routine"}).text, "Dim the lights")
		contains(t, c.refusal("get_guidance", args{"topic": "diet"}), "sleep-routine")
	})
}

func TestSearchNotes(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	w.write("06-tracking/runs.txt", strings.Repeat("ran\n", 60))
	c := w.connect()
	search := func(arguments args) (places []string, cursor string) {
		found := decode[struct {
			Results []struct {
				Path string
				Line int
			}
			Cursor string `json:"next_cursor"`
		}](t, c.call("search_notes", arguments))
		for _, match := range found.Results {
			places = append(places, fmt.Sprint(match.Path, ":", match.Line))
		}
		return places, found.Cursor
	}
	places, _ := search(args{"query": `Att\w+`})
	equal(t, "everywhere", places, []string{focusNote + ":3", "04-guidance/health/sleep-routine.md:1", "08-publications/essay.html:1"})
	places, _ = search(args{"query": "Attention", "area": "work"})
	equal(t, "in an area", places, []string{focusNote + ":3"})
	places, _ = search(args{"query": "attention"})
	equal(t, "in lower case", places, nil)
	first, cursor := search(args{"query": "^ran$"})
	rest, end := search(args{"query": "^ran$", "cursor": cursor})
	equal(t, "the pages", []any{len(first), len(rest), rest[0], end}, []any{50, 10, "06-tracking/runs.txt:51", ""})
	contains(t, c.refusal("search_notes", args{"query": "a("}), "query", "missing closing )")

	// The searches so far have left the server knowing what each note lacks.
	time.Sleep(50 * time.Millisecond) // a file that was just written is always read
	for _, name := range []string{focusNote, "03-permanent-notes/work/new/deep/note.md", "06-tracking/runs.txt"} {
		before, _ := search(args{"query": "Zeppelin"})
		w.write(name, "A Zeppelin\n")
		places, _ = search(args{"query": "(?i)zeppelin"})
		equal(t, "after an edit by hand", places, append(before, name+":1"))
	}
}

func TestCreateNote(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	w.write("03-permanent-notes/work/Taken.md", "Mine.\n")
	c := w.connect()
	for want, given := range map[string][3]string{
		"01-fleeting-notes/dont-forget.md":  {"fleeting", "", "Don't forget"},
		"02-literature-notes/books/三体.md":   {"literature", "", "三体"},
		"03-permanent-notes/work/a/план.md": {"permanent", "WORK/a", "План"},
		"04-guidance/cooking/salt.md":       {"guidance", "cooking", "Salt"},
		"05-projects/new-shed/README.md":    {"project", "", "New shed"},
	} {
		made := c.files("create_note", args{"kind": given[0], "area_or_path": given[1], "title": given[2], "content": "Quokka.\n"})
		equal(t, "paths", made.Paths, []string{want})
		equal(t, "the node", c.node(strings.TrimSuffix(want, ".md")).Body, "Quokka.\n")
	}
	equal(t, "results", len(c.search("quokka").ids()), 5)
	equal(t, "a log", w.exists("log.md"), false)
	w.untouched(".", func() {
		contains(t, c.refusal("create_note", args{"kind": "permanent", "area_or_path": "work", "title": "TAKEN", "content": "x"}), "Taken.md exists")
		contains(t, c.refusal("create_note", args{"kind": "permanent", "title": "a", "content": "x"}), "needs an area")
		contains(t, c.refusal("create_note", args{"kind": "guidance", "area_or_path": "../wiki", "title": "a", "content": "x"}), "area_or_path")
	})
}

func TestUpdateNoteKeepsRecordsAndCanBeUndone(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	c := w.connect()
	id := strings.TrimSuffix(focusNote, ".md")
	c.call("record_finding", args{"id": id, "text": "Mornings are best."})
	before := w.read(focusNote)
	for _, name := range []string{id, focusNote} {
		contains(t, c.files("update_note", args{"path": focusNote, "content": "Rewritten.\n"}).Message, "findings")
		equal(t, "findings", c.node(id).Findings, []finding{{Text: "Mornings are best."}})
		lacks(t, w.read(focusNote), "finite")
		w.run(0, "restore", name)
		equal(t, "the restored note", w.read(focusNote), before)
	}
}

func TestLibraryToolsReachOnlyNotes(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	w.writeAll(files{"okfwiki.yaml": "pages: .\n", ".templates/a.md": "a", ".git/notes.md": "a", "tools/run.py": "pass"})
	names := []string{"../outside.md", w.path(focusNote), ".git/notes.md", ".templates/a.md", "okfwiki.yaml", "raw/original.md", "RAW/original.md", "missing.md", ""}
	if os.Symlink(w.path("raw"), w.path("link")) == nil {
		names = append(names, "link/original.md")
	}
	c := w.connect()
	for _, name := range names {
		lacks(t, c.refusal("get_note", args{"path": name}), "Attention")
		c.refusal("update_note", args{"path": name, "content": "x"})
	}
	contains(t, c.refusal("update_note", args{"path": "tools/run.py", "content": "x"}), "not a note")
	equal(t, "the original", w.read("raw/original.md"), "Attention: withheld\n")
}

func TestTwentyThoughtsAtOnceAcrossTwoServers(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	clients := []*client{w.connect(), w.connect()}
	var calls sync.WaitGroup
	for i := range 20 {
		calls.Go(func() {
			if err := clients[i%2].succeeds("append_fleeting", args{"content": fmt.Sprintf("Thought %d on [[dune]].", i)}); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	found := clients[0].call("get_source_annotations", args{"book_slug": "dune"}).text
	for i := range 20 {
		contains(t, found, fmt.Sprintf("Thought %d on", i))
	}
}

func TestAnnotationsOfABook(t *testing.T) {
	t.Parallel()
	const note = "02-literature-notes/books/deep-work.md"
	w := newLibrary(t)
	w.write(".templates/literature-note.md", "---\ntitle: {{title}}\n---\n# {{title}}\n\n## Key quotes\n\n## Verdict\n")
	c := w.connect()
	quote := args{"source_title": "Deep Work", "author": "C. N.", "text": "One.\n\nTwo.", "why": "It stung.", "themes": []string{"Hard work"}, "anchor": "cfi-->/4"}
	equal(t, "the path", c.files("add_quote", quote).Path, note)
	c.call("add_literature_section", args{"book_slug": "deep-work", "title": "Deep Work", "author": "C. N.", "text": "## Mine\nAgreed.", "location": "Ch. 1"})
	contains(t, w.read(note), "## Key quotes\n\n> One.\n>\n> Two.\n", "#quote/hard-work", "-->\n\n## Verdict\n", "#### Mine")

	type annotation struct{ Text, Anchor string }
	found := decode[struct {
		Quotes, Fleeting []annotation
		Reading          []annotation `json:"reading_notes"`
	}](t, c.call("get_source_annotations", args{"book_slug": "deep-work"}))
	equal(t, "the anchor", found.Quotes[0].Anchor, "cfi-->/4")
	equal(t, "reading notes", found.Reading, []annotation{{Text: "#### Mine\nAgreed."}})
	equal(t, "the inbox", found.Fleeting, []annotation{{Text: "An idea\nabout [[deep-work]]"}})

	w.write("02-literature-notes/essays/caf-life.md", "# Café life\n")
	quote["source_title"] = "Café life"
	equal(t, "a note with an ASCII name", c.files("add_quote", quote).Path, "02-literature-notes/essays/caf-life.md")
	quote["why"] = " "
	contains(t, c.refusal("add_quote", quote), "why")
}

func TestSavingTheWrittenPathsLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	w.git("init", "--initial-branch=main")
	w.git("config", "user.name", "Reader")
	w.git("config", "user.email", "reader@example.com")
	w.git("add", ".")
	w.git("commit", "-m", "Start")
	c := w.connect()
	paths := c.files("save_lesson_plan", args{"book_slug": "dune", "title": "Dune", "author": "F. H.", "section": "One", "plan": "1. Sand", "why": "Fun"}).Paths
	c.call("save_changes", args{"paths": append(paths, c.files("append_fleeting", args{"content": "A thought."}).Path)})
	equal(t, "what is unsaved", w.git("status", "--porcelain"), "")
}

func TestAThoughtThatLinksToABookAboveItsHeadings(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	w.writeAll(files{
		"01-fleeting-notes/long.md":  "On [[flow]].\n\n## Details\n\nChallenge meets skill.\n",
		"01-fleeting-notes/named.md": "## [[flow]]\n\nTime flies.\n\n## Shopping\n\nMilk.\n",
	})
	found := w.connect().call("get_source_annotations", args{"book_slug": "flow"}).text
	contains(t, found, "Challenge meets skill.", "Time flies.")
	lacks(t, found, "Milk.")
}
