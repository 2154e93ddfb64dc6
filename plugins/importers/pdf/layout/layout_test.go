package layout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

// A sheet is a page being set, in a font whose letters are half as wide as its size.
type sheet struct{ Content }

func newSheet() *sheet { return &sheet{Content{Bounds: Box{0, 0, 600, 800}}} }

// set puts lines one below another. A word that starts with * is bold, and one with ` is monospaced.
func (s *sheet) set(left, baseline, size float64, lines ...string) *sheet {
	for i, text := range lines {
		x := left
		for word := range strings.SplitSeq(text, " ") {
			style := Style{Bold: strings.HasPrefix(word, "*"), Mono: strings.HasPrefix(word, "`")}
			word = strings.TrimLeft(word, "*`")
			right := x + size/2*float64(utf8.RuneCountInString(word))
			s.Words = append(s.Words, Word{Text: word, Style: style, Left: x, Right: right, Baseline: baseline + 1.2*size*float64(i), Size: size})
			x = right + size/2
		}
	}
	return s
}

func (s *sheet) text(left, baseline float64, lines ...string) *sheet {
	return s.set(left, baseline, 10, lines...)
}

func (s *sheet) row(baseline float64, cells ...string) *sheet {
	for i, cell := range cells {
		s.text(50+150*float64(i), baseline, strings.Split(cell, "\n")...)
	}
	return s
}

func (s *sheet) draw(shapes ...Box) *sheet {
	s.Shapes = append(s.Shapes, shapes...)
	return s
}

func write(outline Outline, sheets ...*sheet) string {
	var pages []Page
	for _, s := range sheets {
		pages = append(pages, NewPage(s.Content))
	}
	return Write(pages, outline)
}

const (
	full  = "Every incident has one owner who stays with"
	goes  = "it until the review has been written and is"
	whole = full + " " + goes
)

func TestStructure(t *testing.T) {
	furnished := func(number int, lines ...string) *sheet {
		return newSheet().text(50, 40, "Acme handbook").text(50, 150, lines...).text(50, 770, fmt.Sprintf("Chapter %c | %d", 'A'+number, number+10))
	}
	for name, test := range map[string]struct {
		pages []*sheet
		want  string
	}{
		"paragraphs by gap and by indent": {
			[]*sheet{newSheet().text(50, 150, full, goes, "read.").text(65, 186, "Next one.").text(50, 220, "Last.")},
			whole + " read.\n\nNext one.\n\nLast.\n",
		},
		"hyphens": {
			[]*sheet{newSheet().text(50, 150, "The on-call engineer has the whole responsi-", "bility for as long as he or she stays on-", "call.")},
			"The on-call engineer has the whole responsibility for as long as he or she stays on-call.\n",
		},
		"a compound keeps its hyphen": {
			[]*sheet{newSheet().text(50, 150, "An application has a responsibility, responsi-", "bility, and character. It has application-", "specific rules that are its own character-", "istics.")},
			"An application has a responsibility, responsibility, and character. It has application-specific rules that are its own characteristics.\n",
		},
		"small code within a sentence": {
			[]*sheet{newSheet().text(50, 150, "It is in").set(95, 150, 8.5, "`/usr/share/packages").text(180, 150, "and stays with").text(50, 162, goes, "read.")},
			"It is in `/usr/share/packages` and stays with " + goes + " read.\n",
		},
		"a title smaller than the headings": {
			[]*sheet{newSheet().text(50, 150, "*Handbook").text(50, 170, "It is short.").set(50, 200, 14, "Scope").text(50, 220, "All of it.").set(50, 250, 14, "Roles").text(50, 270, "Very few.")},
			"# Handbook\n\nIt is short.\n\n## Scope\n\nAll of it.\n\n## Roles\n\nVery few.\n",
		},
		"columns under a title": {
			[]*sheet{newSheet().set(150, 120, 20, "Incident handbook").text(50, 150, full, goes, goes).text(320, 150, goes, "read.").text(320, 190, "Then rest.")},
			"# Incident handbook\n\n" + whole + " " + goes + " " + goes + " read.\n\nThen rest.\n",
		},
		"running lines go, and a paragraph crosses pages": {
			[]*sheet{furnished(1, full, goes), furnished(2, goes, "read."), furnished(3, "Done.")},
			whole + " " + goes + " read.\n\nDone.\n",
		},
		"lists": {
			[]*sheet{newSheet().text(50, 150, "• *Tone: Calm / Urgent").text(70, 162, "inner").draw(Box{60, 157, 64, 161}).text(50, 180, "1. One", "2. Two")},
			"- **Tone**: Calm / Urgent\n  - inner\n1. One\n2. Two\n",
		},
		"numbered headings": {
			[]*sheet{newSheet().text(50, 150, "*1 *Scope").text(50, 170, "It is wide.").text(50, 190, "*1.1 *Teams").text(50, 210, "All of them.").text(50, 230, "*2 *Roles").text(50, 250, "Few.")},
			"## 1 Scope\n\nIt is wide.\n\n### 1.1 Teams\n\nAll of them.\n\n## 2 Roles\n\nFew.\n",
		},
		"code": {
			[]*sheet{newSheet().text(50, 150, "Run this:").text(50, 170, "`if `x:", "    `go()")},
			"Run this:\n\n```\nif x:\n    go()\n```\n",
		},
		"a table with a blank and a wrapped cell, over two pages": {
			[]*sheet{
				newSheet().row(150, "Name", "Role", "Cost").row(170, "Api", "Serves all\nthe calls", "12").row(202, "Db", "", "7"),
				newSheet().row(150, "Name", "Role", "Cost").row(170, "Log", "Keeps", "1"),
			},
			"| Name | Role | Cost |\n| --- | --- | --- |\n| Api | Serves all the calls | 12 |\n| Db |  | 7 |\n| Log | Keeps | 1 |\n",
		},
		"cells that only a rule parts": {
			[]*sheet{newSheet().text(50, 150, "Key Use").text(50, 166, "Tab Next").draw(Box{67, 138, 68, 170})},
			"| Key | Use |\n| --- | --- |\n| Tab | Next |\n",
		},
		"justified text is no table": {
			[]*sheet{newSheet().text(50, 150, "Every   incident   has   one   owner   who", "stays    with    everything    till    the", "end.")},
			"Every incident has one owner who stays with everything till the end.\n",
		},
		"a shadow": {[]*sheet{newSheet().text(50, 150, "all well").text(50.6, 150.6, "all well")}, "all well\n"},
		"ligatures and Japanese": {
			[]*sheet{newSheet().text(50, 150, strings.Repeat("日本語", 15), "です。").text(50, 200, "Oﬃce")},
			strings.Repeat("日本語", 15) + "です。\n\nOffice\n",
		},
		"text that looks like markdown": {[]*sheet{newSheet().text(50, 150, "# not <b>")}, "\\# not \\<b>\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.want, write(Outline{}, test.pages...)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBookmarksMarkPlainHeadings(t *testing.T) {
	outline := Outline{Bookmarks: []Bookmark{{"Scope", 0, 1}, {"Teams", 0, 2}}}
	got := write(outline, newSheet().text(50, 150, "Scope").text(50, 180, "Teams").text(50, 210, "All."))
	if diff := cmp.Diff("## Scope\n\n### Teams\n\nAll.\n", got); diff != "" {
		t.Error(diff)
	}
}

func TestScatteredWordsEachAppearOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		var sheets []*sheet
		var want []string
		for range 1 + random.IntN(3) {
			s := newSheet()
			for range random.IntN(60) {
				word := fmt.Sprintf("w%dw", len(want))
				style := []string{"", "", "", "*", "`", "• ", "1. "}[random.IntN(7)]
				s.set(float64(40*random.IntN(12)), float64(150+6*random.IntN(50)), []float64{10, 10, 10, 7, 16}[random.IntN(5)], style+word)
				want = append(want, word)
			}
			sheets = append(sheets, s.draw(Box{0, 200, 500, 201}, Box{100, 150, 300, 300}))
		}
		got := write(Outline{}, sheets...)
		if i := slices.IndexFunc(want, func(word string) bool { return strings.Count(got, word) != 1 }); i >= 0 {
			t.Fatalf("round %d: %s is lost or doubled in\n%s", round, want[i], got)
		}
	}
}
