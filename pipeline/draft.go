package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A draft is a document between two stages.
type draft struct {
	stage.Document
	widget  string
	typedBy string
	reasons []string
	steps   []Step
	// stopped is set when the last step failed or rejected it.
	stopped bool
}

// receive applies the whole of a stage's patch, or else stops the draft.
func (d *draft) receive(step Step) {
	step.Frontmatter, step.Body = d.Frontmatter, d.Body
	d.steps = append(d.steps, step)
	patch := &d.steps[len(d.steps)-1].Patch
	if d.stopped = hasError(patch.Diagnostics) || patch.Reject != ""; d.stopped {
		return
	}
	if err := checkPatch(&d.Document, *patch, patched(d.Frontmatter, *patch)); err != nil {
		d.stopped, patch.Diagnostics = true, append(patch.Diagnostics, okf.Diagnostic{
			Severity: okf.SeverityError,
			Code:     "patch-refused",
			Message:  fmt.Sprintf("the %s stage's patch was refused: %v", step.Stage, err),
			Remedy:   "shorten the document if it is over a limit, or else report it to the plugin's author",
			Stage:    step.Stage,
		})
		return
	}
	if patch.Body != nil && *patch.Body != d.Body {
		outline := okf.ParseOutline(*patch.Body, max(d.BodyLine, 1))
		if patch.Redacted {
			d.retitle(patch, &outline)
		}
		d.Body, d.Outline = *patch.Body, outline
	}
	d.applyKeys(step.Stage, *patch)
}

// applyKeys applies all of a patch but its body.
func (d *draft) applyKeys(stageName string, patch stage.Patch) {
	kind, setsType := patch.Set.Lookup(okf.KeyType)
	switch {
	case setsType && (patch.Confidence > 0 || !kind.Equal(d.Frontmatter.Get(okf.KeyType))):
		// Even a sure stage's type is a guess, so that training never learns from it.
		d.typedBy, d.Confidence, d.reasons = stageName, cmp.Or(patch.Confidence, 1), patch.Reasons
	case slices.Contains(patch.Remove, okf.KeyType):
		d.typedBy, d.Confidence, d.reasons = "", 0, nil
	}
	d.Frontmatter = patched(d.Frontmatter, patch)
	if _, setsTitle := patch.Set.Lookup(okf.KeyTitle); setsTitle || slices.Contains(patch.Remove, okf.KeyTitle) {
		d.Title = okf.Title(d.Frontmatter, &d.Outline, d.Path)
	}
	d.widget = cmp.Or(patch.Widget, d.widget)
}

// patched returns the frontmatter after a patch. Keys keep their places, and
// new ones come last.
func patched(frontmatter okf.Fields, patch stage.Patch) okf.Fields {
	if len(patch.Set)+len(patch.Remove) == 0 {
		return frontmatter
	}
	// A nil value removes its key.
	changes := make(map[string]*okf.Value)
	for i := range patch.Set {
		changes[patch.Set[i].Key] = &patch.Set[i].Value
	}
	for _, key := range patch.Remove {
		changes[key] = nil
	}
	result := make(okf.Fields, 0, len(frontmatter)+len(patch.Set))
	for _, field := range frontmatter {
		if value, changed := changes[field.Key]; !changed {
			result = append(result, field)
		} else if value != nil {
			result = append(result, okf.Field{Key: field.Key, Value: *value})
		}
		delete(changes, field.Key)
	}
	for _, field := range patch.Set {
		if changes[field.Key] != nil {
			result = append(result, field)
		}
	}
	return result
}

// finish makes the last check, which holds whatever the stages are.
func (d *draft) finish() Proposal {
	p := Proposal{Steps: d.steps}
	if d.stopped {
		// What the earlier stages said may quote text that this one was to take out.
		last := d.steps[len(d.steps)-1]
		if p.Diagnostics = last.Patch.Diagnostics; last.Patch.Reject != "" {
			p.Rejection, p.Diagnostics = last.Patch.Reject, append(p.Diagnostics, rejected(last))
		}
	} else {
		p.Frontmatter, p.Body, p.Outline, p.Widget = d.Frontmatter, d.Body, d.Outline, d.widget
		p.TypedBy, p.Confidence, p.Reasons = d.typedBy, d.Confidence, d.reasons
		for _, step := range d.steps {
			if !step.Undone {
				p.Diagnostics = append(p.Diagnostics, step.Patch.Diagnostics...)
			}
		}
		if d.Previous != nil {
			p.Diagnostics = append(p.Diagnostics, checkKept(d.Previous.Kept, d.Frontmatter)...)
		}
	}
	if i := slices.IndexFunc(d.steps, func(step Step) bool { return step.Patch.Redacted }); i >= 0 {
		p.Redacted, p.Diagnostics = true, append(p.Diagnostics, redacted(d.steps[i]))
	}
	for i := range p.Diagnostics {
		p.Diagnostics[i].Path = d.Path
	}
	return p
}
