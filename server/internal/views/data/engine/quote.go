package engine

import (
	"strings"
)

// Name quotes an identifier.
func Name(name string) string {
	return `"` + strings.NewReplacer(`"`, `""`, "\x00", "").Replace(name) + `"`
}

// Text quotes a string.
func Text(text string) string {
	return `'` + strings.NewReplacer(`'`, `''`, "\x00", "").Replace(text) + `'`
}
