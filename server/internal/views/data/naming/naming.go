// Package naming reads what the name of a column or a table says about it. It knows
// only words that any field of work uses.
package naming

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Words splits a name at punctuation and at camelCase, and lowers its case.
func Words(name string) []string {
	var spaced strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 1 && unicode.IsUpper(r) && unicode.IsLower(runes[i-1]) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}

// Name returns a name for specs, such as unit_price.
func Name(name string) string { return strings.Join(Words(name), "_") }

// Label returns a name for people. One that they wrote stays as it is.
func Label(name string) string {
	if words := Words(name); len(words) > 1 && !strings.Contains(name, " ") {
		return strings.Join(words, " ")
	}
	return strings.Join(strings.Fields(name), " ")
}

// Free returns the first of the names that is not taken, or else the last with a number.
func Free(isTaken func(string) bool, names ...string) string {
	for _, name := range names {
		if name != "" && !isTaken(name) {
			return name
		}
	}
	for n := 2; ; n++ {
		if name := names[len(names)-1] + "_" + strconv.Itoa(n); !isTaken(name) {
			return name
		}
	}
}

// Has reports whether a name has any of some words, which spaces separate.
func Has(name, words string) bool {
	return slices.ContainsFunc(Words(name), func(word string) bool { return Among(word, words) })
}

// Ends reports whether a name's last word is one of some.
func Ends(name, words string) bool {
	all := Words(name)
	return len(all) > 0 && Among(all[len(all)-1], words)
}

// Among reports whether a word is one of some, which spaces separate.
func Among(word, words string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

// IsCode reports whether a column's numbers would be names, not amounts.
func IsCode(name string) bool {
	return Ends(name, "id uuid guid key code no nr number ref sku zip zipcode postcode phone version rowid") || strings.HasSuffix(name, "#")
}

// IsTime reports whether a name speaks of a moment.
func IsTime(name string) bool {
	return Has(name, "date datetime time timestamp ts epoch created updated modified when") || Ends(name, "at on day start end started ended since until")
}

// IsYear reports whether a name is that of a calendar year.
func IsYear(name string) bool { return Ends(name, "year yr fy jahr année año anno ano jaar") }

// Stem returns what a key refers to: line for line_id.
func Stem(name string) string {
	words := Words(name)
	if len(words) > 1 && Ends(name, "id key code ref no uuid") {
		words = words[:len(words)-1]
	}
	return strings.Join(words, "_")
}

// IsPluralOf reports whether a table's name may be that of many of a thing, or of one.
func IsPluralOf(table, thing string) bool {
	return slices.Contains([]string{thing, thing + "s", thing + "es", strings.TrimSuffix(thing, "y") + "ies"}, Name(table))
}

var headerUnit = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.*\S)\s*(?:\((?:in )?([^()]{1,16})\)|\[(?:in )?([^\[\]]{1,16})\])$|^(.*?\S)[\s_,]*(?: in )?([%\p{Sc}])$`)
})

// SplitUnit divides a header such as "Weight (kg)".
func SplitUnit(header string) (name, unit string) {
	if m := headerUnit().FindStringSubmatch(header); m != nil {
		return m[1] + m[4], strings.TrimSpace(m[2] + m[3] + m[5])
	}
	return header, ""
}

// UnitIn returns the unit with which a name such as weight_kg ends, and the rest.
func UnitIn(name string) (rest, unit string) {
	words := Words(name)
	if len(words) < 2 || words[len(words)-2] == "per" {
		return "", ""
	}
	rest, last := strings.TrimSuffix(strings.Join(words[:len(words)-1], " "), " in"), words[len(words)-1]
	switch {
	case Among(last, "pct percent percentage"):
		return rest, "%"
	case Among(last, "usd eur gbp jpy chf cad aud inr cny"):
		return rest, strings.ToUpper(last)
	case Among(last, "ms sec secs seconds mins minutes hours days kg mg lb lbs km cm mm ml kwh kw kb mb gb bytes cents mph kmh"):
		return rest, last
	}
	return "", ""
}
