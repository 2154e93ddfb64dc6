package search

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/unicode/norm"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// A label is a term that stands for a whole name, or for a key with a value. It
// is a hash behind a sign that no word has.
func label(key, value string) string {
	hash := xxh3.HashString(strings.ToLower(norm.NFC.String(key + "\x00" + value)))
	return string(strconv.AppendUint(append(make([]byte, 0, 16), '='), hash, 36))
}

// The levels of a name's label: the closer the name, the higher.
const (
	idLevel = iota
	aliasLevel
	titleLevel
)

// nameLabels returns a name's label as spelt, and one that ignores accents and
// punctuation.
func nameLabels(name string) [2]string {
	var loose strings.Builder
	for _, word := range words(norm.NFKC.String(name)) {
		loose.WriteString(fold(word))
	}
	name = okf.OneLine(name)
	return [2]string{label("\x00name", name), label("\x00words", cmp.Or(loose.String(), name))}
}

func labelsOf(page Page) map[string]int {
	labels, fields := map[string]int{}, page.Frontmatter
	add := func(label string, level int) {
		if len(labels) < maxPageTerms || level == titleLevel {
			labels[label] = level
		}
	}
	name := func(level int, names ...string) {
		for _, name := range names {
			for _, label := range nameLabels(name) {
				add(label, level)
			}
		}
	}
	name(idLevel, page.ID, path.Base(page.Name))
	name(aliasLevel, append(fields.Get("aliases").Strings(), fields.Get("alias").Strings()...)...)
	name(titleLevel, page.Title)

	has := func(key, value string) { add(label(key, value), 0) }
	for _, field := range fields.Without(okf.KeyIngested) {
		eachScalar(field.Key, field.Value, func(key string, scalar okf.Value) {
			target, shown := unlink(scalar.Text)
			if has(key, target); target != scalar.Text {
				has(key, path.Base(target))
				has(key, cmp.Or(shown, target))
			}
			if scalar.Kind == okf.KindLiteral {
				if number, err := strconv.ParseFloat(scalar.Text, 64); err == nil {
					add(numberLabel(key, number), 0)
				}
			}
		})
	}
	for _, tag := range append(Tags(fields), inlineTags(page.Body)...) {
		for tag = okf.Truncate(tag, maxWordBytes); tag != "." && tag != "/"; tag = path.Dir(tag) {
			has("tags", tag)
		}
	}
	trust := Trust(fields)
	has("verified", trust)
	has("verified", strconv.FormatBool(trust != Unverified))
	has("status", cmp.Or(fields.Text("status"), "stable"))
	has(okf.KeyID, page.ID)
	has(okf.KeyTitle, page.Title)
	return labels
}

func numberLabel(key string, number float64) string {
	return label(key, "\x00"+strconv.FormatFloat(number, 'g', -1, 64))
}

// unlink takes the brackets off "[[target#anchor|shown]]".
func unlink(text string) (target, shown string) {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "[[") || !strings.HasSuffix(text, "]]") {
		return text, ""
	}
	target, shown, _ = strings.Cut(text[2:len(text)-2], "|")
	target, _, _ = strings.Cut(target, "#")
	return target, shown
}

// A Filter keeps the pages in which a frontmatter key has one of some values.
type Filter struct {
	key    string
	labels []string
}

// Where returns the filter for a key. Each value is a scalar.
func Where(key string, values ...okf.Value) Filter {
	f := Filter{key: strings.ToLower(key)}
	for _, value := range values {
		text, _ := unlink(value.Text)
		if f.key == "tag" || f.key == "tags" {
			f.key, text = "tags", strings.Trim(text, "#/")
		}
		f.labels = append(f.labels, label(f.key, text))
		if number, err := strconv.ParseFloat(text, 64); err == nil && value.Kind == okf.KindLiteral {
			f.labels = append(f.labels, numberLabel(f.key, number))
		}
	}
	return f
}
