package okf

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
)

// The TOML parser is quadratic in nesting, so it gets a tighter limit than YAML.
const maxTOMLBytes = 64 << 10

// parseTOML reads the +++ frontmatter of Hugo and Zola.
func parseTOML(text string) (Fields, error) {
	if len(text) > maxTOMLBytes {
		return nil, &SyntaxError{1, fmt.Sprintf("larger than the limit of %d KiB", maxTOMLBytes>>10)}
	}
	var table map[string]any
	meta, err := toml.Decode(text, &table)
	if fault, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, &SyntaxError{fault.Position.Line, fault.Message}
	} else if err != nil {
		return nil, &SyntaxError{1, err.Error()}
	}
	var fields Fields
	for _, key := range meta.Keys() {
		if value, first := table[key[0]]; first {
			fields = append(fields, Field{key[0], ValueOf(value)})
			delete(table, key[0])
		}
	}
	if err := checkLimits(Map(fields...), 0); err != nil {
		return nil, &SyntaxError{1, err.Error()}
	}
	return fields, nil
}

// tomlTime leaves out the parts that the text left out, which the library
// records in the name of the location.
func tomlTime(t time.Time) string {
	switch strings.TrimSuffix(t.Location().String(), "-local") {
	case "date":
		return t.Format(time.DateOnly)
	case "time":
		return t.Format(time.TimeOnly)
	case "datetime":
		return t.Format("2006-01-02T15:04:05")
	}
	return t.Format(time.RFC3339)
}
