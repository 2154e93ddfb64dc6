// Package merge decides what a re-ingest may change in a node.
//
// A node's `ingested` key holds hashes of what the pipeline last proposed. What
// still has its hash is the pipeline's, and follows the new proposal. Anything
// else is a person's work, and stays. This needs nothing but the node's file, so
// it holds on a fresh clone. The package does no I/O.
package merge

import (
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// Version is the format of `ingested` that this program reads and writes.
const Version = 1

// chosen stands in for the shadow of a key whose value was asked for. It stays a
// person's even on a day when the pipeline proposes the same.
const chosen = "chosen"

// A Baseline is the value of `ingested`.
type Baseline struct {
	Version int
	// Source, Body and Widget are text hashes. Widget is empty for none.
	Source, Body, Widget string
	// Relinked, if set, is the hash of that body after a move rewrote links here.
	Relinked string
	// Guess is the confidence in a guessed type, or 0.
	Guess float64
	// Keys has the shadow of each proposed key.
	Keys okf.Fields
}

// BaselineOf reads a node's `ingested` key. Without one, Version is 0.
func BaselineOf(frontmatter okf.Fields) Baseline {
	stored := frontmatter.Get(okf.KeyIngested).Fields
	b := Baseline{
		Source: stored.Text("source"), Body: stored.Text("body"), Widget: stored.Text("widget"),
		Relinked: stored.Text("relinked"), Keys: stored.Get("keys").Fields,
	}
	b.Version, _ = strconv.Atoi(stored.Text("v"))
	if b.Version < 1 {
		return Baseline{}
	}
	b.Guess, _ = strconv.ParseFloat(stored.Text("guess"), 64)
	return b
}

// Value returns the baseline as it is stored.
func (b Baseline) Value() okf.Value {
	stored := okf.Fields{
		{Key: "v", Value: okf.Literal(strconv.Itoa(Version))},
		{Key: "source", Value: okf.Text(b.Source)},
		{Key: "body", Value: okf.Text(b.Body)},
	}
	if b.Relinked != "" {
		stored = stored.With("relinked", okf.Text(b.Relinked))
	}
	if b.Widget != "" {
		stored = stored.With("widget", okf.Text(b.Widget))
	}
	if b.Guess > 0 {
		stored = stored.With("guess", okf.Literal(strconv.FormatFloat(b.Guess, 'g', 3, 64)))
	}
	return okf.Map(stored.With("keys", okf.Map(b.Keys...))...)
}

// HashContent hashes a body or a widget. Blank lines around it do not count, as
// editors add and remove them unasked.
func HashContent(text string) string {
	return okf.HashText(strings.TrimRight(strings.TrimLeft(okf.Normalize(text), "\n"), " \t\n"))
}

// shadow replaces a scalar, or each entry of a list or map, by its hash.
func shadow(value okf.Value) okf.Value {
	switch value.Kind {
	case okf.KindList:
		hashes := make([]okf.Value, len(value.Items))
		for i, item := range value.Items {
			hashes[i] = okf.Text(item.Hash())
		}
		return okf.List(hashes...)
	case okf.KindMap:
		hashes := make(okf.Fields, len(value.Fields))
		for i, field := range value.Fields {
			hashes[i] = okf.Field{Key: field.Key, Value: okf.Text(field.Value.Hash())}
		}
		return okf.Map(hashes...)
	default:
		return okf.Text(value.Hash())
	}
}

// owns reports whether the key has just the value that the pipeline gave it.
func (b Baseline) owns(key string, value okf.Value) bool {
	proposed, found := b.Keys.Lookup(key)
	return found && proposed.Equal(shadow(value))
}

// OwnsBody reports whether a body is free of hand edits.
func (b Baseline) OwnsBody(body string) bool {
	hash := HashContent(body)
	return hash == b.Body || hash == b.Relinked
}

// Confidence returns the confidence in a type that is still the pipeline's
// guess, and 0 for one that a person or the source gave.
func (b Baseline) Confidence(frontmatter okf.Fields) float64 {
	if !b.owns(okf.KeyType, frontmatter.Get(okf.KeyType)) {
		return 0
	}
	return b.Guess
}

// IsDoubtful reports whether a confidence is that of a guess to put to a person.
func IsDoubtful(confidence float64) bool { return confidence > 0 && confidence < 0.6 }

// Kept returns what a node has that its source will not bring again: `created`,
// the findings, rules and relations recorded on it, and variables set by hand.
func (b Baseline) Kept(frontmatter okf.Fields) okf.Fields {
	var kept okf.Fields
	if frontmatter.Has(okf.KeyCreated) {
		kept = kept.With(okf.KeyCreated, frontmatter.Get(okf.KeyCreated))
	}
	for _, key := range okf.RecordedKeys() {
		if entries := without(frontmatter.Get(key).Entries(), shadowSet(b.Keys.Get(key))); len(entries) > 0 {
			kept = kept.With(key, okf.List(entries...))
		}
	}
	var variables okf.Fields
	for _, variable := range frontmatter.Get(okf.KeyVariables).Fields {
		if b.Keys.Get(okf.KeyVariables).Fields.Text(variable.Key) != variable.Value.Hash() {
			variables = append(variables, variable)
		}
	}
	if variables != nil {
		kept = kept.With(okf.KeyVariables, okf.Map(variables...))
	}
	return kept
}

// HasHumanWork reports whether a node holds anything that ingesting its source
// again would not bring back. widget is the text of its widget, if it has one.
func HasHumanWork(node *okf.File, widget string) bool {
	b := BaselineOf(node.Frontmatter)
	if node.Problem != nil || b.Version != Version || !b.OwnsBody(node.Body) ||
		widget != "" && HashContent(widget) != b.Widget || len(node.Frontmatter.Get(okf.KeySources).Entries()) > 1 {
		return true
	}
	if !strings.HasPrefix(okf.Normalize(node.Text()), okf.Render(node.Frontmatter, "")) {
		return true // a comment, perhaps
	}
	for _, field := range node.Frontmatter.Without(append(okf.HostKeys(), okf.KeyID, okf.KeyMovedFrom)...) {
		if !b.owns(field.Key, field.Value) {
			return true
		}
	}
	return false
}
