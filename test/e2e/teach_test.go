package e2e

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

const (
	goCourse    = "05-projects/go/teach/"
	firstLesson = "lessons/0001-first steps.html"
	lessonPage  = "<title>First &amp; last</title><style>p{}</style><p>Use <b>gofmt</b>.</p><script>hidden()</script><pre>a\n  b</pre>"
)

func TestLessonIsWrittenReadEditedAndRestored(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	c := w.connect()
	contains(t, c.call("teach_start", args{"project": "go"}).text, "# Teaching", "# Go", "MISSION.md =====\nIt is not written yet", "data-correct")
	made := c.files("write_teach_file", args{"project": "go", "path": firstLesson, "content": lessonPage})
	equal(t, "paths", made.Paths, []string{goCourse + firstLesson, goCourse + "assets/course.css", goCourse + "assets/quiz.js", goCourse + "assets/recall.js"})
	contains(t, c.call("list_lessons", args{"project": "go"}).text, "1. First & last", made.Path)
	equal(t, "the words", c.call("get_lesson", args{"path": made.Path}).text, "First & last\nUse gofmt.\na\n  b\n")

	contains(t, c.refusal("edit_teach_file", args{"project": "go", "path": firstLesson, "old": "title", "new": ""}), "more than once")
	contains(t, c.refusal("edit_teach_file", args{"project": "go", "path": firstLesson, "old": "absent", "new": ""}), "not in the file")
	c.call("edit_teach_file", args{"project": "go", "path": made.Path, "old": "gofmt", "new": "vet"})
	contains(t, w.read(made.Path), "<b>vet</b>")
	w.run(0, "restore", made.Path)
	equal(t, "the restored lesson", w.read(made.Path), lessonPage)
}

func TestTeachWritesStayInTheWorkspace(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	c := w.connect()
	w.untouched(".", func() {
		for _, name := range []string{"../README.md", "lessons/../../README.md", "OTHER.md", "lessons/run.sh", "assets/.a.js", "/MISSION.md", "lessons"} {
			contains(t, c.refusal("write_teach_file", args{"project": "go", "path": name, "content": "x"}), "path")
		}
		for _, project := range []string{"absent", "..", "go/teach", ""} {
			contains(t, c.refusal("write_teach_file", args{"project": project, "path": "NOTES.md", "content": "x"}), "project")
		}
		contains(t, c.refusal("get_lesson", args{"path": "08-publications/essay.html"}), "not a page of a course")
	})
}

func TestLessonPlanMakesACourse(t *testing.T) {
	t.Parallel()
	const course = "05-projects/dune/teach/"
	w := newLibrary(t)
	w.writeAll(files{"05-projects/use-the-system/teach/assets/own.css": "p{}", ".templates/teach.md": "Teach it my way."})
	c := w.connect()
	plan := func(slug, section, lessons, why string) args {
		return args{"book_slug": slug, "title": "Dune | One\nTwo", "author": "F. H.", "section": section, "plan": lessons, "why": why}
	}
	w.untouched(".", func() {
		contains(t, c.refusal("save_lesson_plan", plan("dune", "One", "1. Sand", "")), "why")
		contains(t, c.refusal("save_lesson_plan", plan("go", "One", "1. Sand", "Fun")), "does not link")
	})
	equal(t, "paths", sorted(c.files("save_lesson_plan", plan("dune", "*One*", "## Part\n1. Sand", "For the worms.")).Paths), []string{
		"05-projects/README.md", "05-projects/dune/README.md",
		course + "MISSION.md", course + "NOTES.md", course + "PLAN.md", course + "RESOURCES.md", course + "assets/own.css",
	})
	contains(t, w.read("05-projects/README.md"), "| active | |\n| [Dune \\| One Two](dune/README.md) | active | A course on the book |\n\nThe end.")

	c.call("save_lesson_plan", plan("dune", "Whole book", "1. Spice", ""))
	equal(t, "paths", c.files("save_lesson_plan", plan("dune", "*One*", "1. Water", "")).Paths, []string{course + "PLAN.md"})
	equal(t, "the plan", w.read(course+"PLAN.md"), "# Lesson plan: Dune \\| One Two\n\n## \\*One\\*\n\n1. Water\n\n## Whole book\n\n1. Spice\n")
	started := c.call("teach_start", args{"project": "dune"}).text
	contains(t, started, "Teach it my way.", "For the worms.", "1. Spice", "assets/own.css")
	lacks(t, started, "quiz.js")
}

// fetchLesson returns a status, and the policy and body together.
func fetchLesson(t *testing.T, address string) (int, string) {
	t.Helper()
	response, err := http.Get(address)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, response.Header.Get("Content-Security-Policy") + "\n" + string(body)
}

func (c *client) lessonURL() string {
	c.t.Helper()
	return decode[struct{ Lessons []struct{ URL string } }](c.t, c.call("list_lessons", args{"project": "go"})).Lessons[0].URL
}

func TestLessonsAreServedInASandbox(t *testing.T) {
	t.Parallel()
	for _, protocol := range []string{newestProtocol, olderProtocol} {
		w := newLibrary(t)
		w.writeAll(files{goCourse + firstLesson: lessonPage, goCourse + "assets/key.pem": "x"})
		address := w.connectBy(route{true, protocol}).lessonURL()
		status, answer := fetchLesson(t, address)
		equal(t, "the status", status, http.StatusOK)
		contains(t, answer, "sandbox allow-scripts", "default-src 'none'", lessonPage)
		lacks(t, answer, "allow-same-origin")
		course, _, _ := strings.Cut(address, "lessons/0001")
		for _, name := range []string{"assets/key.pem", "lessons/", "lessons/..%2F..%2FREADME.md"} {
			status, _ := fetchLesson(t, course+name)
			equal(t, name, status, http.StatusNotFound)
		}
	}
}

func TestOnASharedServerALessonsKeyOpensOneCourse(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	w.writeAll(files{goCourse + firstLesson: lessonPage, "05-projects/c/README.md": "# C\n", "05-projects/c/teach/" + firstLesson: lessonPage})
	token := w.addToken("reader", "--read-only")
	address := w.share().signIn(token, newestProtocol).lessonURL()
	base, rest, _ := strings.Cut(address, "/lessons/")
	_, rest, _ = strings.Cut(rest, "/")
	for tried, want := range map[string]int{
		address:                         http.StatusOK,
		base + "/lessons/local/" + rest: http.StatusNotFound,
		strings.Replace(address, "/go/", "/c/", 1): http.StatusNotFound,
	} {
		status, _ := fetchLesson(t, tried)
		equal(t, tried, status, want)
	}
}

func TestALessonsKeyEndsWithItsToken(t *testing.T) {
	t.Parallel()
	w := newLibrary(t)
	w.write(goCourse+firstLesson, lessonPage)
	leaver, stayer := w.addToken("leaver"), w.addToken("stayer")
	s := w.share()
	left, kept := s.signIn(leaver, newestProtocol).lessonURL(), s.signIn(stayer, olderProtocol).lessonURL()
	w.run(0, "token", "remove", "leaver")
	w.addToken("leaver")
	for address, want := range map[string]int{left: http.StatusNotFound, kept: http.StatusOK} {
		status, _ := fetchLesson(t, address)
		equal(t, address, status, want)
	}
}
