package markdown

import (
	"slices"
	"strings"
)

// A Style is a set of ways to show text.
type Style uint8

// The styles.
const (
	Bold Style = 1 << iota
	Italic
	Strike
	Code
)

// A Run is text in one style. Runs may be split anywhere, even within a word.
type Run struct {
	Text  string
	Style Style
	// Link is the address that the run leads to.
	Link string
	// Image makes the run the image at this address, with Text as its description.
	Image string
	// Note makes the run a reference to the footnote with this label, which is
	// of letters, digits and hyphens. Text is not used.
	Note string
}

// Text returns a run with no style.
func Text(text string) Run { return Run{Text: text} }

// IsText reports whether the run is neither an image nor a reference to a note.
func (r Run) IsText() bool { return r.Image == "" && r.Note == "" }

// Plain returns the text of runs, less images and notes.
func Plain(runs []Run) string {
	var text strings.Builder
	for _, run := range runs {
		if run.IsText() {
			text.WriteString(run.Text)
		}
	}
	return text.String()
}

// IsBlank reports whether runs show nothing.
func IsBlank(runs []Run) bool {
	return !slices.ContainsFunc(runs, func(run Run) bool { return !run.IsText() || strings.TrimSpace(run.Text) != "" })
}

// Without returns a copy of runs that lacks the styles.
func Without(style Style, runs []Run) []Run {
	runs = slices.Clone(runs)
	for i := range runs {
		runs[i].Style &^= style
	}
	return runs
}
