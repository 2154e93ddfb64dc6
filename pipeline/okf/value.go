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

// A Field is one key of a map, with its value.
type Field struct {
	Key   string
	Value Value
}

// Fields is an ordered map with distinct keys. Its methods never change their
// receiver.
type Fields []Field

func (f Fields) index(key string) int {
	for i := range f {
		if f[i].Key == key {
			return i
		}
	}
	return -1
}

// Lookup returns the key's value, and whether the key is there.
func (f Fields) Lookup(key string) (Value, bool) {
	if i := f.index(key); i >= 0 {
		return f[i].Value, true
	}
	return Value{}, false
}

// Get returns the key's value, or null.
func (f Fields) Get(key string) Value {
	value, _ := f.Lookup(key)
	return value
}

// Has reports whether the key is there with a value. Templates leave keys
// blank, and those count as absent.
func (f Fields) Has(key string) bool {
	value := f.Get(key)
	return value.Kind != KindNull && (!value.IsScalar() || value.Text != "")
}

// Text returns the key's scalar or the first of its list, or else "".
func (f Fields) Text(key string) string {
	value := f.Get(key)
	if value.Kind == KindList && len(value.Items) > 0 {
		value = value.Items[0]
	}
	if value.Kind == KindNull {
		return ""
	}
	return value.Text
}

// With returns the fields with the key set: in its place, or else last.
func (f Fields) With(key string, value Value) Fields {
	i := f.index(key)
	if i < 0 {
		return append(slices.Clip(f), Field{key, value})
	}
	f = slices.Clone(f)
	f[i].Value = value
	return f
}

// Without returns the fields less the given keys.
func (f Fields) Without(keys ...string) Fields {
	return slices.DeleteFunc(slices.Clone(f), func(field Field) bool {
		return slices.Contains(keys, field.Key)
	})
}
