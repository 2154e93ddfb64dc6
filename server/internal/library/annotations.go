package library

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// The sections of a source's note. A heading that ends in one, such as "Key
// quotes", serves too.
const (
	quotesHeading  = "Quotes"
	readingHeading = "Reading notes"
)

// An Annotation is a quote, a reading note or a block of the inbox.
type Annotation struct {
	Path    string `json:"path"`
	Heading string `json:"heading,omitempty"`
	// Text is markdown, as the note has it but for the anchor.
	Text   string `json:"text"`
	Anchor string `json:"anchor,omitempty"`
}

func annotation(name, heading, block string) Annotation {
	block, anchor := cutAnchor("\n" + okf.Normalize(block))
	return Annotation{name, heading, trimmed(block), anchor}
}

// DailyNote returns the path of the inbox's note for a day.
func DailyNote(now time.Time) string { return Fleeting + "/" + now.Format(time.DateOnly) + ".md" }

// AddThought returns a daily note, which may be empty so far, with one more block.
func AddThought(note, content, anchor string, now time.Time) string {
	if note == "" {
		note = "# " + now.Format(time.DateOnly) + "\n"
	}
	return appendBlock(note, paragraphs("## "+now.Format(time.TimeOnly), nested(content, 2), anchorComment(anchor)))
}

// LinkTo matches a wikilink, a path or an address that names a source's slug.
func LinkTo(slug string) *Pattern {
	// Only a slug that is not UTF-8 could keep this from compiling.
	link, _ := CompilePattern(`(?i)(\[\[|/)` + regexp.QuoteMeta(strings.ToValidUTF8(slug, "\uFFFD")) + `(\.md)?([\]|#)/?\s]|$)`)
	return link
}

// ThoughtsWith returns the blocks of an inbox note that hold a link. If the link
// is in none of them, it is about the whole note.
func ThoughtsWith(link *Pattern, name, note string) (found []Annotation) {
	if !link.matches(note) {
		return nil
	}
	for _, section := range sectionsOf(note, 2) {
		if link.matches(note[section.Start:section.End]) {
			found = append(found, annotation(name, section.Text, note[section.Content:section.End]))
		}
	}
	if found == nil {
		return []Annotation{annotation(name, "", note)}
	}
	return found
}

// A Quote is a passage of a source, with the reader's reason to keep it.
type Quote struct {
	Source
	Text, Why, Location, SaidBy, Anchor string
	Themes, Links                       []string
}

// AddTo returns a source's note with the quote filed in it.
func (q Quote) AddTo(note string) string {
	var tags, links []string
	for _, theme := range q.Themes {
		tags = append(tags, labelled("#quote/", Slug(strings.TrimPrefix(strings.TrimPrefix(theme, "#"), "quote/"))))
	}
	for _, link := range q.Links {
		if target := okf.OneLine(strings.NewReplacer("[", "", "]", "").Replace(link)); target != "" {
			links = append(links, "[["+okf.Stem(target)+"]]")
		}
	}
	credit := JoinPresent(", ", inline(q.SaidBy), JoinPresent(" by ", "*"+inline(q.Title)+"*", inline(q.Author)), inline(q.Location))
	details := JoinPresent("\n", "- **Source:** "+credit, "- **Why:** "+strings.ReplaceAll(trimmed(q.Why), "\n", "\n  "),
		labelled("- **Themes:** ", JoinPresent(" ", tags...)), labelled("- **Links:** ", JoinPresent(", ", links...)))
	return addUnder(note, quotesHeading, paragraphs(blockQuote(q.Text), details, anchorComment(q.Anchor)))
}

// A ReadingNote is the reader's own words about a place in a book.
type ReadingNote struct{ Text, Location, Passage, Anchor string }

// AddTo returns a source's note with the reading note filed in it.
func (r ReadingNote) AddTo(note string, now time.Time) string {
	heading := "### " + JoinPresent(" — ", now.Format(time.DateOnly), inline(r.Location))
	return addUnder(note, readingHeading, paragraphs(heading, blockQuote(r.Passage), nested(r.Text, 3), anchorComment(r.Anchor)))
}

// sectionsFor finds several where two people each began the section, and git kept both.
func sectionsFor(note, heading string) []okf.Section {
	return slices.DeleteFunc(sectionsOf(note, 2), func(section okf.Section) bool {
		return !strings.HasSuffix(okf.Fold(section.Text), okf.Fold(heading))
	})
}

func addUnder(note, heading, block string) string {
	if sections := sectionsFor(note, heading); len(sections) > 0 {
		return splice(note, sections[0].End, sections[0].End, block)
	}
	return appendBlock(note, paragraphs("## "+heading, block))
}

// QuotesIn returns each block quote under a heading for quotes, with what follows it.
func QuotesIn(name, note string) (found []Annotation) {
	for _, section := range sectionsFor(note, quotesHeading) {
		found = append(found, quotesOf(name, note[section.Content:section.End])...)
	}
	return found
}

func quotesOf(name, text string) (found []Annotation) {
	start, at, wasQuoted := -1, 0, false
	closeQuote := func() {
		if start >= 0 {
			found = append(found, annotation(name, "", text[start:at]))
		}
	}
	for line := range strings.Lines(text) {
		isQuoted := strings.HasPrefix(line, ">")
		if isQuoted && !wasQuoted {
			closeQuote()
			start = at
		}
		at, wasQuoted = at+len(line), isQuoted
	}
	closeQuote()
	return found
}

// ReadingNotesIn returns the sections under a heading for reading notes.
func ReadingNotesIn(name, note string) (found []Annotation) {
	parents := sectionsFor(note, readingHeading)
	for _, section := range sectionsOf(note, 3) {
		if slices.ContainsFunc(parents, func(parent okf.Section) bool { return parent.Start < section.Start && section.Start < parent.End }) {
			found = append(found, annotation(name, section.Text, note[section.Content:section.End]))
		}
	}
	return found
}
