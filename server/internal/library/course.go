package library

import (
	"cmp"
	"embed"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Where a library keeps what takes the place of the built-in texts.
const (
	OwnInstructions = Templates + "/teach.md"
	// ModelCourse is the project whose assets new courses start with.
	ModelCourse = "use-the-system"
)

// Instructions tell a model how to teach.
//
//go:embed course/instructions.md
var Instructions string

//go:embed course/assets
var course embed.FS

// Assets returns the built-in assets, by their paths in a workspace.
func Assets() map[string]string {
	assets := map[string]string{}
	names, _ := fs.Glob(course, "course/assets/*") // embedded files cannot fail
	for _, name := range names {
		content, _ := course.ReadFile(name)
		assets[strings.TrimPrefix(name, "course/")] = string(content)
	}
	return assets
}

// Workspace returns the folder of a project's course, with a final slash.
func Workspace(project string) string { return Projects + "/" + project + "/teach/" }

// StateFiles are the files at the top of a workspace.
func StateFiles() []string { return []string{"MISSION.md", "RESOURCES.md", "NOTES.md", "PLAN.md"} }

// WorkspaceRule words what [MediaType] allows.
const WorkspaceRule = "MISSION.md, RESOURCES.md, NOTES.md, PLAN.md, or an html, css, js, svg or md file under lessons/, reference/, learning-records/ or assets/"

// MediaType returns the type of a path within a workspace, or "" if a workspace
// may not hold it.
func MediaType(name string) string {
	folder, _, inFolder := strings.Cut(name, "/")
	if !slices.Contains(StateFiles(), name) && (!inFolder || !slices.Contains([]string{"lessons", "reference", "learning-records", "assets"}, folder)) {
		return ""
	}
	return map[string]string{
		".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".md": "text/plain",
	}[path.Ext(name)]
}

// A Course is what a book's course starts from.
type Course struct {
	Source
	Slug, Why string
}

// Readme returns the project's README, which links to the book's note.
func (c Course) Readme() string {
	return "# " + inline(c.Title) + "\n\nA course on " + c.citation() + ".\n\n- [Mission](teach/MISSION.md)\n- [Lesson plan](teach/PLAN.md)\n"
}

func (c Course) citation() string {
	return JoinPresent(" by ", "*"+inline(c.Title)+"*", inline(c.Author)) + " ([[" + c.Slug + "]])"
}

// IsIn reports whether a project's README links to the book.
func (c Course) IsIn(readme string) bool {
	return LinkTo(c.Slug).matches(strings.ReplaceAll(readme, Projects+"/"+c.Slug, ""))
}

// State returns the first text of each state file but the plan.
func (c Course) State() map[string]string {
	return map[string]string{
		"MISSION.md":   "# Mission: " + inline(c.Title) + "\n\n## Why\n\n" + nested(c.Why, 2) + "\n",
		"RESOURCES.md": "# Resources\n\n- " + c.citation() + ": the main source. get_source_annotations has the reader's quotes and notes.\n",
		"NOTES.md":     "# Notes\n\nHow this learner likes to be taught.\n",
	}
}

// Plan returns a plan, which may be empty so far, with one section added or replaced.
func (c Course) Plan(plan, section, content string) string {
	if plan == "" {
		plan = "# Lesson plan: " + inline(c.Title) + "\n"
	}
	block := paragraphs("## "+cmp.Or(inline(section), "Whole book"), nested(content, 2))
	heading := okf.Fold(okf.Sections(block)[0].Text)
	for _, old := range sectionsOf(plan, 2) {
		if okf.Fold(old.Text) == heading {
			return splice(plan, old.Start, old.End, block)
		}
	}
	return appendBlock(plan, block)
}

// IsPlan reports whether a path is that of a course's plan.
func IsPlan(name string) bool {
	matched, _ := path.Match(Workspace("*")+"PLAN.md", name) // the pattern is well formed
	return matched
}

// RepeatsASection reports whether a plan has two sections of one name.
func RepeatsASection(plan string) bool {
	sections, names := sectionsOf(plan, 2), map[string]bool{}
	for _, section := range sections {
		names[okf.Fold(section.Text)] = true
	}
	return len(names) < len(sections)
}

// Index returns the list of projects, which may be empty so far, with a row for the
// course at the end of its first table.
func (c Course) Index(index string) string {
	if strings.Contains(index, "("+url.PathEscape(c.Slug)+"/") {
		return index
	}
	link := "[" + inline(c.Title) + "](" + url.PathEscape(c.Slug) + "/README.md)"
	const about = "A course on the book"
	file := okf.Parse(index)
	tables := okf.ParseOutline(file.Body, file.BodyLine).Tables
	if len(tables) == 0 {
		return appendBlock(cmp.Or(index, "# Projects\n"), "| Project | About |\n| --- | --- |\n| "+link+" | "+about+" |")
	}
	table := tables[0]
	cells := make([]string, len(table.Header))
	cells[len(cells)-1] = about
	if at := slices.IndexFunc(table.Header, func(name string) bool { return strings.EqualFold(name, "status") }); at >= 0 {
		cells[at] = "active"
	}
	cells[0] = link
	lines := slices.Collect(strings.Lines(index))
	last := table.Line + len(table.Rows) // counted from 0
	lines[last] = strings.TrimRight(lines[last], "\r\n") + file.WithLineEnds("\n| "+strings.Join(cells, " | ")+" |\n")
	return strings.Join(lines, "")
}
