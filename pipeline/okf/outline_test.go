package okf

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParseOutline(t *testing.T) {
	body := strings.ReplaceAll(`# The *plan* for [[Q3|autumn]]

- **Size**: S / M
  and more
  1. __规模：__小 / 大
- plain **bold**

Setext
------
| A | B |
|---|---|
| ´x\|y´ | [[Page\|alias]] |

´´´html widget
- **Fenced**: a / b [[Ghost]]
´´´

´[[Ghost]]´ [a](On%20Call.md#top) [b](<../c d.md>) [c](https://example.org/x) [d](#here) [e][ref]
![[pic.png]] ![](/img/a.png) <img width=9 src="b.png"> [[1]](one.md) [[Note#Part]] [[#Part]] note[^1]

[ref]: ref.md
[^1]: word
<!-- [[Hidden]] -->
`, "´", "`")
	want := Outline{
		Headings: []Heading{{1, "The plan for autumn", 10}, {2, "Setext", 17}},
		Bullets:  []Bullet{{"Size", ": S / M and more", 12}, {"规模：", "小 / 大", 14}},
		Tables:   []Table{{[]string{"A", "B"}, [][]string{{"`x\\|y`", `[[Page\|alias]]`}}, 19}},
		Fences:   []Fence{{"html widget", "- **Fenced**: a / b [[Ghost]]\n", 23}},
		Links: []Link{
			{Target: "Q3", Wiki: true, Line: 10},
			{Target: "Page", Wiki: true, Line: 21},
			{Target: "On Call.md", Line: 27},
			{Target: "../c d.md", Line: 27},
			{Target: "ref.md", Line: 27},
			{Target: "pic.png", Wiki: true, Embed: true, Line: 28},
			{Target: "/img/a.png", Embed: true, Line: 28},
			{Target: "b.png", Embed: true, Line: 28},
			{Target: "one.md", Line: 28},
			{Target: "Note", Wiki: true, Line: 28},
		},
	}
	if diff := cmp.Diff(want, ParseOutline(body, 10)); diff != "" {
		t.Error(diff)
	}
}

func TestATableThatWouldBePaddedHugelyIsText(t *testing.T) {
	body := strings.Repeat("|a", 4000) + "\n" + strings.Repeat("|-", 4000) + "\n" + strings.Repeat("x\n", 4000)
	if tables := ParseOutline(body, 1).Tables; len(tables) != 0 {
		t.Errorf("got %d tables", len(tables))
	}
}

func TestPlainText(t *testing.T) {
	for inline, want := range map[string]string{
		"**12%** of `p99`": "12% of p99", "> 5% &amp; [more](x)": "> 5% & more", "1. *C#* #": "1. C# #", "snake_case_name": "snake_case_name",
	} {
		if got := PlainText(inline); got != want {
			t.Errorf("PlainText(%q) = %q, want %q", inline, got, want)
		}
	}
}

func FuzzParseOutline(f *testing.F) {
	f.Add("# A\n- **b**: [[c|d]] ![e](f)\n\n|g|\n|-|\n|h|\n```i\nj\n```\n")
	f.Fuzz(func(t *testing.T, body string) {
		last := strings.Count(body, "\n") + 1
		for _, link := range ParseOutline(body, 1).Links {
			if link.Target == "" || link.Line < 1 || link.Line > last {
				t.Fatalf("link %+v in %d lines", link, last)
			}
		}
	})
}
