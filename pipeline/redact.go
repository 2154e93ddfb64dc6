package pipeline

import (
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A redaction must hold wherever its stage stands in the list. The stages before
// it have copied text into variables, metrics and widgets by then, so their
// patches are undone and they run again on what is left.

// retitle adds to a redacting patch the title of its new body, if the title was
// the old body's first heading.
func (d *draft) retitle(patch *stage.Patch, outline *okf.Outline) {
	_, setsTitle := patch.Set.Lookup(okf.KeyTitle)
	if !setsTitle && !slices.Contains(patch.Remove, okf.KeyTitle) && d.Title == okf.Title(nil, &d.Outline, d.Path) {
		patch.Set = patch.Set.With(okf.KeyTitle, okf.Text(okf.Title(nil, outline, d.Path)))
	}
}

// lasts is true of a step that cannot be undone: to run it again would rewrite
// the body twice.
func (s *Step) lasts() bool {
	return s.Patch.Redacted || s.Patch.Body != nil && *s.Patch.Body != s.Body
}

// isDoneWith reports whether the stage at a position has had its last say.
func (d *draft) isDoneWith(position int) bool {
	return d.stopped || slices.ContainsFunc(d.steps, func(step Step) bool { return step.position == position && step.lasts() })
}

// rewind undoes every step but those that last.
func (d *draft) rewind() {
	d.Frontmatter, d.widget, d.typedBy, d.Confidence, d.reasons = d.steps[0].Frontmatter, "", "", 0, nil
	for i := range d.steps {
		if step := &d.steps[i]; step.lasts() {
			d.applyKeys(step.Stage, step.Patch)
			if !step.Patch.Redacted {
				step.Patch.Diagnostics = nil // they may quote what was taken out
			}
		} else {
			step.Undone = true
		}
	}
	d.Title = okf.Title(d.Frontmatter, &d.Outline, d.Path)
}

func redacted(step Step) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityNote, Code: CodeRedacted, Stage: step.Stage,
		Message: fmt.Sprintf("the %s stage redacted it, so the original is withheld from tools and from git", step.Stage),
	}
}

func rejected(step Step) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityWarning, Code: CodeRejected, Stage: step.Stage,
		Message: fmt.Sprintf("the %s stage rejected it: %s", step.Stage, step.Patch.Reject),
	}
}
