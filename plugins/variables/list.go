package variables

import (
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A list is a bullet's value, split at its slashes.
type list struct {
	options   []string // as plain text
	bracketed bool     // written as a template's blank: [A / B]
	tight     bool     // written without spaces: A/B/C
}

// parseList splits a value, less its wrapping and any remark after it.
func parseList(value string) (list, bool) {
	var l list
	var code bool
	value = cutRemark(normalize(value))
	for {
		inner, opener, rest := unwrap(value)
		if opener == 0 || rest != "" && !startsRemark(rest) && !isGloss(rest) {
			break
		}
		l.bracketed = l.bracketed || strings.ContainsRune("[{<【", opener)
		code = code || opener == '`'
		value = cutRemark(inner)
	}
	parts := split(value, true)
	if len(parts) == 1 && !code {
		parts = split(value, false)
		l.tight = slices.ContainsFunc(parts, func(part string) bool { return !isWrapped(part) })
	}
	parts = trimTail(parts)
	if len(parts) < 2 || len(parts) > maxOptions {
		return list{}, false
	}
	if len(parts) > 2 {
		parts[0] = cutLeadIn(parts[0])
	}
	for _, part := range parts {
		option, ok := plainOption(part)
		if !ok || slices.Contains(l.options, option) {
			return list{}, false
		}
		l.options = append(l.options, option)
	}
	return l, true
}

// normalize leaves one kind of slash, and single plain spaces.
func normalize(value string) string {
	value = strings.ReplaceAll(value, "／", " / ")
	value = strings.ReplaceAll(value, "...", "…")
	value = strings.ReplaceAll(value, "&nbsp;", " ")
	value = strings.ReplaceAll(value, `\[`, "[")
	value = strings.ReplaceAll(value, `\]`, "]")
	return strings.Join(strings.Fields(value), " ")
}

// split cuts s at each slash outside brackets; if spaced, only at those that a
// space follows, which leaves "CI/CD" and "N/A" whole.
func split(s string, spaced bool) []string {
	var parts []string
	start := 0
	for i, r := range outside(s) {
		if r == '/' && (!spaced || strings.HasPrefix(s[i:], "/ ")) {
			parts = append(parts, strings.TrimSpace(s[start:i]))
			start = i + 1
		}
	}
	return append(parts, strings.TrimSpace(s[start:]))
}

// plainOption returns a part without its markup. It fails if the part holds a
// link, or code among other words.
func plainOption(part string) (string, bool) {
	part = strings.TrimSuffix(part, " (default)")
	name := withoutGloss(part)
	gloss := part[len(name):]
	if inner, opener, rest := unwrap(name); opener == '`' && rest == "" {
		return strings.TrimSpace(inner + gloss), true
	} else if opener != 0 && rest == "" {
		name = inner
	}
	if strings.ContainsAny(name, "`[]") {
		return "", false
	}
	if part = name + gloss; strings.ContainsAny(part, "*_`\\&") {
		part = okf.PlainText(part)
	}
	return strings.TrimSpace(part), true
}
