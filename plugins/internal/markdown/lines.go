package markdown

import (
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// splitLines returns the lines that are not blank. No line or styled run in them
// starts or ends with a space, since no mark may stand beside one.
func splitLines(runs []Run, where place) (lines [][]Run) {
	var line []Run
	endLine := func() {
		if line = trimmed(merged(line)); len(line) > 0 {
			lines = append(lines, line)
		}
		line = nil
	}
	for _, run := range merged(runs) {
		if !run.IsText() {
			line = append(line, Run{Text: okf.OneLine(clean(run.Text)), Image: run.Image, Note: run.Note, Link: run.Link})
			continue
		}
		text := clean(run.Text)
		if where == inHeading {
			text = strings.ReplaceAll(text, "\n", " ")
		}
		for piece := range strings.Lines(text) {
			body, ends := strings.CutSuffix(piece, "\n")
			rest := trimLeft(body)
			core := strings.TrimSpace(rest)
			if run.Style == 0 && run.Link == "" {
				line = append(line, Text(body))
			} else {
				line = append(line, Text(body[:len(body)-len(rest)]), Run{Text: core, Style: run.Style, Link: run.Link}, Text(rest[len(core):]))
			}
			if ends {
				endLine()
			}
		}
	}
	endLine()
	return lines
}

// trimmed also joins runs of one link or style that only a space parts.
func trimmed(line []Run) []Run {
	if len(line) == 0 {
		return nil
	}
	line[0].Text = trimLeft(line[0].Text)
	last := &line[len(line)-1]
	last.Text = strings.TrimRightFunc(last.Text, unicode.IsSpace)
	for i := 1; i < len(line)-1; i++ {
		if before, after := line[i-1], line[i+1]; IsBlank(line[i:i+1]) && before.Link == after.Link {
			line[i].Link = before.Link
			if before.Style == after.Style && before.Style&Code == 0 {
				line[i].Style = before.Style
			}
		}
	}
	return merged(line)
}

// merged returns a copy of runs in which neighbours differ in more than text.
func merged(runs []Run) []Run {
	out := make([]Run, 0, len(runs))
	for len(runs) > 0 {
		run, n := runs[0], 1
		for run.IsText() && n < len(runs) && runs[n].IsText() &&
			(runs[n].Text == "" || runs[n].Style == run.Style && runs[n].Link == run.Link) {
			n++
		}
		if n > 1 {
			run.Text = Plain(runs[:n])
		}
		if runs = runs[n:]; run.Text != "" || !run.IsText() {
			out = append(out, run)
		}
	}
	return out
}

// clean leaves valid UTF-8 whose only control characters are tab and line feed.
func clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' || r > '~' }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\v' || r == '\f' || r == '\u0085' || r == '\u2028' || r == '\u2029':
			return '\n'
		case r == '\uFEFF' || unicode.IsControl(r) && r != '\n' && r != '\t':
			return -1
		}
		return r
	}, okf.Normalize(text))
}
