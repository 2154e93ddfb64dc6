package okf

import (
	"encoding/json"
	"strings"
)

// AppendJSON appends v as JSON, with a map's keys in order. A literal that JSON
// has no spelling for, such as a date or 010, becomes a string.
func (v Value) AppendJSON(out []byte) []byte {
	switch v.Kind {
	case KindNull:
		return append(out, "null"...)
	case KindList:
		out = append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.AppendJSON(out)
		}
		return append(out, ']')
	case KindMap:
		out = append(out, '{')
		for i, field := range v.Fields {
			if i > 0 {
				out = append(out, ',')
			}
			out = field.Value.AppendJSON(append(Text(field.Key).AppendJSON(out), ':'))
		}
		return append(out, '}')
	case KindLiteral:
		if lower := strings.ToLower(v.Text); isBareLiteral(lower) && json.Valid([]byte(lower)) {
			return append(out, lower...)
		}
	}
	quoted, _ := json.Marshal(v.Text) // a string always encodes
	return append(out, quoted...)
}
