package wiki

import (
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func outlineOf(sections []okf.Section) []string {
	outline := make([]string, len(sections))
	for i, section := range sections {
		outline[i] = strings.Repeat("#", section.Level) + " " + okf.Truncate(section.Text, maxNameBytes)
	}
	return outline
}

// findSection takes a heading in any letter case, with or without its # marks,
// or as an anchor. "Notes (2)" is the second of that name.
func findSection(body, name string) (okf.Section, error) {
	sections := okf.Sections(body)
	matches := sectionsNamed(sections, name)
	if open := strings.LastIndex(name, " ("); len(matches) == 0 && open > 0 {
		nth, _ := strconv.Atoi(strings.TrimSuffix(name[open+2:], ")"))
		if named := sectionsNamed(sections, name[:open]); nth >= 1 && nth <= len(named) {
			return named[nth-1], nil
		}
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return okf.Section{}, refuse("section", "%d headings are called %q; choose from %q to %q",
			len(matches), name, name+" (1)", name+" ("+strconv.Itoa(len(matches))+")")
	case len(sections) == 0:
		return okf.Section{}, refuse("section", "there is no section %.300q: the node has no headings", name)
	}
	return okf.Section{}, refuse("section", "there is no section %.300q; the headings are: %s",
		name, okf.Truncate(strings.Join(outlineOf(sections), "; "), pageListBytes))
}

func sectionsNamed(sections []okf.Section, name string) (matches []okf.Section) {
	marks, text := 0, name
	if prefix, rest, spaced := strings.Cut(name, " "); spaced && strings.Trim(prefix, "#") == "" {
		marks, text = len(prefix), rest
	}
	for _, form := range []func(string) string{okf.OneLine, okf.Fold, func(s string) string { return okf.Slug(s, "-") }} {
		for _, section := range sections {
			if wanted := form(text); wanted != "" && form(section.Text) == wanted && (marks == 0 || marks == section.Level) {
				matches = append(matches, section)
			}
		}
		if len(matches) > 0 {
			break
		}
	}
	return matches
}
