package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// A Proposal is a document with every stage's patch applied.
type Proposal struct {
	Frontmatter okf.Fields
	Body        string
	Outline     okf.Outline
	// Widget is the HTML of the node's widget, if a stage gave one.
	Widget string
	// Confidence is that of the last patch to set `type`: 0 if it is no guess.
	Confidence  float64
	Diagnostics []okf.Diagnostic
}

// Failed reports whether the proposal has an error, and so must not be written.
func (p Proposal) Failed() bool { return hasError(p.Diagnostics) }

func hasError(diagnostics []okf.Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, isError)
}

func isError(d okf.Diagnostic) bool { return d.Severity == okf.SeverityError }

// A draft is a document between two stages.
type draft struct {
	stage.Document
	widget      string
	confidence  float64
	diagnostics []okf.Diagnostic
}

// receive applies the whole of a stage's patch, or else fails the draft.
func (d *draft) receive(stageName string, patch stage.Patch) {
	d.diagnostics = append(d.diagnostics, patch.Diagnostics...)
	if hasError(patch.Diagnostics) {
		return
	}
	frontmatter := patched(d.Frontmatter, patch)
	if err := checkPatch(&d.Document, patch, frontmatter); err != nil {
		d.diagnostics = append(d.diagnostics, okf.Diagnostic{
			Severity: okf.SeverityError,
			Code:     "patch-refused",
			Message:  fmt.Sprintf("the %s stage's patch was refused: %v", stageName, err),
			Remedy:   "shorten the document if it is over a limit, or else report it to the plugin's author",
			Stage:    stageName,
		})
		return
	}

	d.Frontmatter = frontmatter
	d.Title = cmp.Or(patch.Set.Text(okf.KeyTitle), d.Title)
	d.widget = cmp.Or(patch.Widget, d.widget)
	if _, ok := patch.Set.Lookup(okf.KeyType); ok {
		d.confidence = patch.Confidence
	} else if slices.Contains(patch.Remove, okf.KeyType) {
		d.confidence = 0
	}
	if patch.Body != nil && *patch.Body != d.Body {
		d.Body, d.Outline = *patch.Body, okf.ParseOutline(*patch.Body, max(d.BodyLine, 1))
	}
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
	if d.Previous != nil && !hasError(d.diagnostics) {
		d.diagnostics = append(d.diagnostics, checkKept(d.Previous.Kept, d.Frontmatter)...)
	}
	for i := range d.diagnostics {
		d.diagnostics[i].Path = d.Path
	}
	return Proposal{
		Frontmatter: d.Frontmatter,
		Body:        d.Body,
		Outline:     d.Outline,
		Widget:      d.widget,
		Confidence:  d.confidence,
		Diagnostics: d.diagnostics,
	}
}
