package okf

import "slices"

// Kind tells which part of a [Value] is in use.
type Kind uint8

// The kinds of value. The first three are scalars.
const (
	KindNull    Kind = iota // an empty value, or null
	KindText                // a string
	KindLiteral             // a number, boolean or date
	KindList
	KindMap
)

// A Value is one frontmatter value. Scalars keep their spelling, so 1.0 and
// 010 are never turned into 1 and 8, and maps keep their order.
//
// Values are shared freely: treat Items and Fields as read-only.
type Value struct {
	Kind   Kind
	Text   string  // a scalar, as written
	Items  []Value // a list's entries
	Fields Fields  // a map's entries
}

// Text returns a string value.
func Text(s string) Value { return Value{Kind: KindText, Text: s} }

// Literal returns a number, boolean or date, to be written without quotes.
// Anything else is written as a string.
func Literal(s string) Value { return Value{Kind: KindLiteral, Text: s} }

// List returns a list of the items.
func List(items ...Value) Value { return Value{Kind: KindList, Items: items} }

// Texts returns a list of strings.
func Texts(texts ...string) Value {
	items := make([]Value, len(texts))
	for i, s := range texts {
		items[i] = Text(s)
	}
	return List(items...)
}

// Map returns a map of the fields, in their order.
func Map(fields ...Field) Value { return Value{Kind: KindMap, Fields: fields} }

// IsScalar reports whether v is neither a list nor a map.
func (v Value) IsScalar() bool { return v.Kind < KindList }

// Entries reads v as a list. People write one tag without brackets and none as
// null, so any other value is a list of one, and null is empty.
func (v Value) Entries() []Value {
	switch v.Kind {
	case KindList:
		return v.Items
	case KindNull:
		return nil
	default:
		return []Value{v}
	}
}

// Strings returns the text of each scalar in v's [Value.Entries].
func (v Value) Strings() []string {
	var texts []string
	for _, item := range v.Entries() {
		if item.IsScalar() && item.Text != "" {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// Equal reports whether two values say the same. Quoting and the order of a
// map's keys do not count, since editors change both.
func (v Value) Equal(other Value) bool {
	switch {
	case v.IsScalar():
		return other.IsScalar() && v.Text == other.Text
	case v.Kind != other.Kind:
		return false
	case v.Kind == KindList:
		return slices.EqualFunc(v.Items, other.Items, Value.Equal)
	}
	if len(v.Fields) != len(other.Fields) {
		return false
	}
	for i, field := range v.Fields {
		theirs, ok := other.Fields[i].Value, true
		if other.Fields[i].Key != field.Key {
			theirs, ok = other.Fields.Lookup(field.Key)
		}
		if !ok || !field.Value.Equal(theirs) {
			return false
		}
	}
	return true
}
