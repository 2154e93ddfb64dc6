package okf

import "slices"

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
