package wiki

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func (f *fixture) display(id string) *Display {
	return must(f.Display(f.t.Context(), DisplayRequest{ID: id}))
}

func TestTheFirstMatchingRuleIsTheWinner(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	settings := func(skip int) okf.Settings {
		chosen := okf.Settings{}
		for _, name := range []string{"a", "b", "c"} {
			if random.IntN(3) >= skip {
				chosen[name] = fmt.Sprint(random.IntN(2))
			}
		}
		return chosen
	}
	for range 200 {
		fields, rules := must(okf.ParseYAML("metrics: {z: base, m: base}")), []okf.Value{okf.Rule{Note: "baseline"}.Value()}
		for i := range 8 {
			outcomes := map[string]okf.Outcome{[]string{"z", "m", "extra"}[random.IntN(3)]: {Value: fmt.Sprint(i), Status: "danger"}}
			rules = append(rules, okf.Rule{When: settings(1), Outcomes: outcomes, Note: fmt.Sprint(i)}.Value())
		}
		fields = fields.With(okf.KeyRules, okf.List(rules...))
		ranked, chosen := rankRules(fields, metricCards(fields)), settings(0)
		winner, shown := ranked[slices.IndexFunc(ranked, func(r RankedRule) bool { return r.Matches(chosen) })], map[string]okf.Outcome{}
		for _, card := range winner.cards() {
			shown[card.Name] = card.Outcome
		}
		if want, note := fields.Outcomes(chosen); !maps.Equal(shown, want) || winner.Note != note || winner.cards()[0].Name != "z" {
			t.Fatalf("under %v, rule %s shows %v, and read_node has rule %s with %v", chosen, winner.Note, winner.cards(), note, want)
		}
	}
}

func TestDisplayTellsWhatANodeIsLinkedWith(t *testing.T) {
	f := newFixture(t, tree{
		"wiki/ops/a.md": "---\nvariables: {v: [x]}\nrules: [{when: {v: gone}}]\nrelations: [{type: needs, id: b}, ghost]\n---\n# A\n[[d]] [[nowhere]]",
		"wiki/b.md":     "# B\n[[a]]", "wiki/c.md": "---\nrelations: [{type: affects, id: ops/a}]\n---\n", "wiki/d.md": "",
	})
	display := f.display("ops/a")
	equal(t, "folder", display.Folder, "ops")
	equal(t, "neighbours", fmt.Sprint(display.Neighbours),
		"[{{b B}  both needs false} {{ghost ghost}  out related-to true} {{d d}  out  false} {{c c}  in affects false}]")
	equal(t, "relations that resolve", fmt.Sprint(display.Relations[0].Node, display.Relations[1].Node), "&{b B} <nil>")
	equal(t, "html", strings.TrimSpace(display.HTML), `<p><a href="#" data-node="d">d</a> <a href="#" data-missing="nowhere">nowhere</a></p>`)
	equal(t, "the rule cannot fire", strings.Contains(string(must(display.Rules[0].MarshalJSON())), `"can_fire":false`), true)
}

func TestALargeNodeComesInPagesThatHostsPass(t *testing.T) {
	const hostLimit = 150_000
	node := "---\nwidgetId: W\nfindings:\n" + strings.Repeat("  - "+strings.Repeat("小<", 2000)+"\n", 40) + "---\n" + strings.Repeat("## 小 <b>&</b>\n", 9000)
	f := newFixture(t, tree{"wiki/a.md": node, "widgets/W.html": strings.Repeat("<i>\"小\"</i>\n", 20_000)})
	var joined Display
	first := f.display("a")
	for page := first; ; page = must(f.Display(t.Context(), DisplayRequest{"a", page.NextCursor})) {
		joined.HTML, joined.Widget = joined.HTML+page.HTML, joined.Widget+page.Widget
		joined.Findings, joined.Outline = append(joined.Findings, page.Findings...), append(joined.Outline, page.Outline...)
		if size := encodedSize(page); size > hostLimit {
			t.Fatalf("a page has %d bytes", size)
		} else if page.NextCursor == "" {
			break
		}
	}
	whole := must(f.wholeDisplay("a"))
	equal(t, "the pages join up", joined.HTML == whole.HTML && joined.Widget == f.files()["widgets/W.html"], true)
	equal(t, "findings and headings", [2]int{len(joined.Findings), len(joined.Outline)}, [2]int{40, 9000})

	f.put(tree{"wiki/a.md": node + "More."})
	f.display("a")
	_, err := f.Display(t.Context(), DisplayRequest{"a", first.NextCursor})
	refused(t, err, "cursor", "start again")
}

func TestImagesAreFoundAsTheirAuthorsMeant(t *testing.T) {
	large := strings.Repeat("x", 200_000)
	f := newFixture(t, tree{
		"raw/ops/a.png": large, "wiki/ops/a.png": large, "wiki/ops/b.png": large, "raw/files/Shot 1.JPG": large, "raw/top/c.gif": large,
		"wiki/ops/dot.svg": "<svg/>",
	})
	shown := func(body string) string {
		f.put(tree{"wiki/ops/page.md": "---\nsource_files: [raw/ops/page.md]\n---\n" + body})
		return f.display("ops/page").HTML
	}
	equal(t, "an image that is yet to come", strings.Contains(shown("![[later.png]]"), "missing-image"), true)
	f.put(tree{"wiki/new/later.png": large})
	for body, want := range map[string]string{
		"![](a.png)": "raw/ops/a.png", "![](b.png)": "wiki/ops/b.png", "![[shot 1.jpg]]": "raw/files/Shot 1.JPG", "![](/top/c.gif)": "raw/top/c.gif",
		"![[later.png]]": "wiki/new/later.png", "![](dot.svg)": "data:image/svg+xml;base64,PHN2Zy8+",
	} {
		if got := shown(body); !strings.Contains(got, `="`+want+`"`) {
			t.Errorf("%s gave %s, want %s", body, got, want)
		}
	}
	uri, request := "", ImageRequest{Path: "raw/ops/a.png"}
	for more := true; more; more = request.Cursor != "" {
		part := must(f.Image(t.Context(), request))
		uri, request.Cursor = uri+part.Data, part.NextCursor
	}
	equal(t, "the parts join up", uri == "data:image/png;base64,"+base64.StdEncoding.EncodeToString([]byte(large)), true)
}

func TestOnlyTheWikisOwnImagesAreServed(t *testing.T) {
	f := newFixture(t, tree{
		"wiki/log.md": "", "wiki/.a.png": "x", ".git/b.png": "x", "raw/notes.txt": "x", "../outside.png": "x", "raw/huge.png": strings.Repeat("x", maxImageBytes+1),
	})
	_ = os.Symlink("../.git/b.png", filepath.Join(f.dir, "wiki/link.png")) // without the right to make one, it is just missing
	for _, name := range []string{"wiki/.a.png", ".git/b.png", "raw/notes.txt", "../outside.png", "wiki/link.png", "raw/huge.png", ""} {
		_, err := f.Image(t.Context(), ImageRequest{Path: name})
		refused(t, err, "is not an image in the wiki")
		if f.put(tree{"wiki/a.md": "![a](../" + name + ")"}); strings.Contains(f.display("a").HTML, "<img") {
			t.Errorf("%s is shown", name)
		}
	}
}
