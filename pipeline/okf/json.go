package okf

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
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

// ValueOf converts what a JSON or TOML decoder puts in an `any`. A map's keys
// are sorted.
func ValueOf(decoded any) Value {
	switch v := decoded.(type) {
	case nil:
		return Value{}
	case string:
		return Text(v)
	case []any:
		return listOf(v)
	case []map[string]any:
		return listOf(v)
	case map[string]any:
		fields := make(Fields, 0, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) {
			fields = append(fields, Field{key, ValueOf(v[key])})
		}
		return Map(fields...)
	case time.Time:
		return Literal(tomlTime(v))
	case float64:
		return Literal(strconv.FormatFloat(v, 'f', -1, 64))
	default:
		return Literal(fmt.Sprint(v))
	}
}

func listOf[T any](decoded []T) Value {
	items := make([]Value, len(decoded))
	for i, item := range decoded {
		items[i] = ValueOf(item)
	}
	return List(items...)
}
