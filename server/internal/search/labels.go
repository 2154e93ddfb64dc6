package search

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"unicode"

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

// Tags returns the tags in frontmatter, without #. Several may share one string.
func Tags(frontmatter okf.Fields) (tags []string) {
	for _, key := range []string{"tags", "tag"} {
		value := frontmatter.Get(key)
		written := value.Strings()
		if value.IsScalar() {
			written = strings.FieldsFunc(value.Text, func(r rune) bool { return r == ',' || r == ' ' && !strings.Contains(value.Text, ",") })
		}
		for _, tag := range written {
			if tag = strings.Trim(tag, " #"); tag != "" {
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

// inlineTags returns the #tags in a body, outside code.
func inlineTags(body string) (tags []string) {
	for line := range lines(body) {
		if line.code || !strings.Contains(line.text, "#") {
			continue
		}
		for i, prose := range strings.Split(line.text, "`") {
			for word := range strings.FieldsSeq(prose) {
				if word[0] != '#' || i%2 == 1 {
					continue
				}
				tag := word[1:]
				if end := strings.IndexFunc(tag, endsTag); end >= 0 {
					tag = tag[:end]
				}
				if strings.ContainsFunc(tag, unicode.IsLetter) {
					tags = append(tags, tag)
				}
			}
		}
	}
	return tags
}

func endsTag(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune("/-_", r)
}

// The Open Knowledge Format's tiers of trust.
const (
	Unverified       = "unverified"
	MachineConfirmed = "machine-confirmed"
	HumanReviewed    = "human-reviewed"
)

// Trust returns the tier that a page's `verified` gives it.
func Trust(frontmatter okf.Fields) string {
	tier := Unverified
	for _, event := range frontmatter.Get("verified").Entries() {
		by := cmp.Or(event.Fields.Text("by"), event.Text)
		if strings.HasPrefix(by, "human:") {
			return HumanReviewed
		} else if by != "" && !strings.EqualFold(by, "false") {
			tier = MachineConfirmed
		}
	}
	return tier
}
