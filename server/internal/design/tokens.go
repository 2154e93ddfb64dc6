package design

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// maxReferences is how far a chain of references is followed, which ends cycles.
const maxReferences = 10

// tokens are a design's values, and the problems met in those that were used.
type tokens struct {
	file     *okf.File
	fields   okf.Fields
	problems []okf.Diagnostic
}

// readTokens takes the frontmatter, then the groups that only a yaml fence has.
func readTokens(text string) (*tokens, *okf.Diagnostic) {
	file := okf.Parse(text)
	if file.Problem != nil {
		return nil, file.Problem
	}
	t := &tokens{file: file, fields: slices.Clone(file.Frontmatter)}
	outline := okf.ParseOutline(file.Body, file.BodyLine)
	for _, fence := range outline.Fences {
		if fence.Info == "yaml" {
			fenced, _ := okf.ParseYAML(fence.Code) // if it is not YAML, it is only an example
			t.fields = append(t.fields, fenced...)
		}
	}
	t.fields = append(t.fields, okf.Field{Key: "colors", Value: colorsInProse(outline.Bullets)})
	return t, nil
}

// colorsInProse reads "- **Primary** (#1B3026): …", which is all that a design
// without tokens says of its colours.
func colorsInProse(bullets []okf.Bullet) okf.Value {
	var colors okf.Fields
	for _, bullet := range bullets {
		name, after, _ := strings.Cut(bullet.Label+bullet.Rest, "(#")
		if digits, _, closed := strings.Cut(after, ")"); closed {
			colors = append(colors, okf.Field{Key: okf.Slug(name, "-"), Value: okf.Text("#" + digits)})
		}
	}
	return okf.Map(colors...)
}

func (t *tokens) lookUp(name string) (value okf.Value, found bool) {
	value = okf.Map(t.fields...)
	for key := range strings.SplitSeq(name, ".") {
		if value, found = value.Fields.Lookup(key); !found {
			break
		}
	}
	return value, found
}

// text returns the value of a token with a dotted name, through any references.
func (t *tokens) text(name string) (string, bool) {
	value, found := t.lookUp(name)
	if !found {
		return "", false
	}
	for range maxReferences + 1 {
		target, isReference := strings.CutPrefix(value.Text, "{")
		switch {
		case value.Kind == okf.KindNull || !value.IsScalar():
			t.reject(name, "has no single value", `put a value that starts with # or { in quotes`)
			return "", false
		case !isReference:
			return strings.TrimSpace(value.Text), true
		}
		if value, found = t.lookUp(strings.TrimSuffix(target, "}")); !found {
			t.reject(name, fmt.Sprintf("refers to %.80q, which is no token", "{"+target), `write a reference like "{colors.primary}"`)
			return "", false
		}
	}
	t.reject(name, fmt.Sprintf("starts a cycle, or a chain of more than %d references", maxReferences), "give one of them a value")
	return "", false
}

func (t *tokens) reject(name, problem, remedy string) {
	var steps []any
	for key := range strings.SplitSeq(name, ".") {
		steps = append(steps, key)
	}
	diagnostic := okf.Diagnostic{
		Severity: okf.SeverityWarning, Code: "invalid-token", Path: File, Line: t.file.Line(steps...),
		Message: fmt.Sprintf("%.80q is passed over: it %s", name, problem), Remedy: remedy,
	}
	if !slices.Contains(t.problems, diagnostic) {
		t.problems = append(t.problems, diagnostic)
	}
}

// length returns a token in pixels, and whether it had a unit.
func (t *tokens) length(name string) (size float64, hasUnit, ok bool) {
	text, ok := t.text(name)
	if !ok {
		return 0, false, false
	}
	number := strings.TrimRight(text, "pxrem")
	scale, known := map[string]float64{"": 1, "px": 1, "em": 16, "rem": 16}[text[len(number):]]
	size, err := strconv.ParseFloat(number, 64)
	if inRange := size >= 0 && size < 1e6; err != nil || !known || !inRange {
		t.reject(name, fmt.Sprintf("is %.80q, which is not a length", text), "use px, em or rem")
		return 0, false, false
	}
	return size * scale, number != text, true
}
