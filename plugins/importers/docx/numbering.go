package docx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

const (
	listLevels      = 9
	usualIndent     = 720 // for each level
	maxPatternBytes = 100
)

type level struct {
	format, pattern, style string
	start, indent          int
	legal                  bool // shows every level's number in digits
}

// A list is Word's "num". Those of one definition share its count.
type list struct {
	levels   [listLevels]level
	count    *[listLevels]int // of the items so far, or unset
	restarts [listLevels]bool // at its first item
}

type numbering struct{ lists map[string]*list }

// A marker is what stands before a numbered paragraph.
type marker struct {
	list          *list
	level, indent int
	number        int    // or markdown.Bullet
	label         string // as Word shows a number
	// isPlain is set where a markdown list's own marker says as much as the label.
	isPlain, isBlank bool
}

func readNumbering(root *ooxml.Node, styles *styles) *numbering {
	definitions := map[string]list{}
	links, uses := map[string]string{}, map[string]string{}
	for definition := range root.All("abstractNum") {
		l := list{count: &[listLevels]int{unset, unset, unset, unset, unset, unset, unset, unset, unset}}
		for node := range definition.All("lvl") {
			l.levels[levelIndex(node.Int("ilvl", 0))] = readLevel(node)
		}
		definitions[definition.Attr("abstractNumId")] = l
		links[definition.Attr("abstractNumId")] = definition.Val("numStyleLink")
	}
	for num := range root.All("num") {
		uses[num.Attr("numId")] = num.Val("abstractNumId")
	}
	n := &numbering{lists: map[string]*list{}}
	for num := range root.All("num") {
		id := num.Val("abstractNumId")
		if links[id] != "" {
			id = cmp.Or(uses[styles.get(links[id]).list], id)
		}
		if l, found := definitions[id]; found {
			l.override(num)
			n.lists[num.Attr("numId")] = &l
		}
	}
	return n
}

func levelIndex(level int) int { return min(max(level, 0), listLevels-1) }

func readLevel(node *ooxml.Node) level {
	return level{
		format: node.Val("numFmt"), pattern: okf.Truncate(node.Val("lvlText"), maxPatternBytes), style: node.Val("pStyle"),
		start: max(node.Child("start").Int("val", 1), 0), indent: indentOf(node.Child("pPr"), 0), legal: node.Child("isLgl") != nil,
	}
}

func (l *list) override(num *ooxml.Node) {
	for override := range num.All("lvlOverride") {
		i := levelIndex(override.Int("ilvl", 0))
		if node := override.Child("lvl"); node != nil {
			l.levels[i] = readLevel(node)
		}
		if start := override.Child("startOverride"); start != nil {
			l.levels[i].start, l.restarts[i] = max(start.Int("val", 1), 0), true
		}
	}
}

// next counts a paragraph in its list, if it is in one.
func (n *numbering) next(paragraph layout) (m marker, found bool) {
	if paragraph.list == "" || paragraph.list == "0" {
		return m, false
	}
	l := n.lists[paragraph.list]
	if l == nil {
		return m, false
	}
	i := l.levelOf(paragraph)
	l.advance(i)
	own := l.levels[i]
	m = marker{list: l, level: i, indent: cmp.Or(own.indent, usualIndent*(i+1)), number: markdown.Bullet, isPlain: true}
	if own.format == "bullet" || own.format == "" && own.pattern == "" {
		m.isBlank = own.pattern == " " // which is how pandoc continues an item
		if slices.Contains([]string{"☐", "☑", "☒"}, own.pattern) {
			m.label, m.isPlain = own.pattern, false // it says whether a task is done
		}
		return m, true
	}
	m.number, m.label = l.count[i], l.label(i)
	m.isBlank = m.label == ""
	m.isPlain = strings.Count(own.pattern, "%") == 1 && !strings.ContainsFunc(own.pattern, unicode.IsLetter)
	return m, true
}

func (l *list) levelOf(paragraph layout) int {
	for i, level := range l.levels {
		if paragraph.level == unset && level.style != "" && level.style == paragraph.listStyle {
			return i
		}
	}
	return levelIndex(paragraph.level)
}

func (l *list) advance(level int) {
	for i, count := range l.count {
		switch {
		case i > level:
			l.count[i] = unset
		case count == unset || i == level && l.restarts[i]:
			l.count[i], l.restarts[i] = l.levels[i].start, false
		case i == level:
			l.count[i]++
		}
	}
}

// label fills in a pattern such as "%1.%2".
func (l *list) label(level int) string {
	label := l.levels[level].pattern
	for i := range level + 1 {
		format := l.levels[i].format
		if l.levels[level].legal {
			format = "decimal"
		}
		label = strings.ReplaceAll(label, "%"+strconv.Itoa(i+1), numeral(l.count[i], format))
	}
	return strings.TrimSpace(label)
}

func numeral(number int, format string) string {
	const letters, maxSpelled = 26, 400
	switch {
	case format == "none":
		return ""
	case number < 1 || number > maxSpelled:
	case format == "upperLetter": // after Z come AA and BB
		return strings.Repeat(string(rune('A'+(number-1)%letters)), (number-1)/letters+1)
	case format == "upperRoman":
		units := strings.Split(",I,II,III,IV,V,VI,VII,VIII,IX", ",")
		tens := strings.Split(",X,XX,XXX,XL,L,LX,LXX,LXXX,XC", ",")
		return strings.Split(",C,CC,CCC,CD", ",")[number/100] + tens[number/10%10] + units[number%10]
	case format == "lowerLetter" || format == "lowerRoman":
		return strings.ToLower(numeral(number, "upper"+strings.TrimPrefix(format, "lower")))
	case format == "decimalZero" && number < 10:
		return "0" + strconv.Itoa(number)
	}
	return strconv.Itoa(number)
}
