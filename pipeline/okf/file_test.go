package okf

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	longLine := strings.Repeat("x", 64<<10) + "\n"
	tests := []struct {
		name, text, frontmatter, body string
		problemLine                   int
	}{
		{"empty", "", "{}", "", 0},
		{"no frontmatter", "# A\n", "{}", "# A\n", 0},
		{"unclosed", "---\nHello", "{}", "---\nHello", 0},
		{"prose between rules", "---\nHello\n---\nB", "{}", "---\nHello\n---\nB", 0},
		{"heading between rules", "---\n# Hello\n---\nB", "{}", "---\n# Hello\n---\nB", 0},
		{"empty block", "---\n---\nB", "{}", "B", 0},
		{"BOM and CRLF", "\uFEFF---\r\na: b\r\n---\r\nB\r\n", "{a: b}", "B\r\n", 0},
		{"blank lines first", "\n\n--- \na: b\n...\nB", "{a: b}", "B", 0},
		{"spelling", "---\nv: [Yes, 1.0, 010, 2026-01-05, ~]\n---\n", `{v: ["Yes", 1.0, 010, 2026-01-05, ~]}`, "", 0},
		{"template", "---\nday: {{date}}\n---\n", `{day: "{{date}}"}`, "", 0},
		{"alias", "---\na: &x {k: 1}\nb:\n  <<: *x\n  j: 2\n---\n", "{a: {k: 1}, b: {j: 2, k: 1}}", "", 0},
		{"TOML", "+++\ntitle = \"T\"\ndate = 2020-01-02\n[extra]\nn1 = [1]\n+++\nB", "{title: T, date: 2020-01-02, extra: {n1: [1]}}", "B", 0},
		{"bad TOML", "+++\na = 1\nb = \n+++\nB", "{}", "B", 3},
		{"colon in value", "---\nid: a\ntitle: Plan: phase two\n---\nB", `{id: a, title: "Plan: phase two"}`, "B", 3},
		{"star in value", "---\nid: a\ntitle: *Draft*\ntags: [x]\n---\nB", `{id: a, title: "*Draft*", tags: [x]}`, "B", 3},
		{"duplicate key", "---\na: 1\na: 2\n---\n", "{a: 1}", "", 3},
		{"anchor inside itself", "---\nid: a\nb: &x [*x]\n---\n", `{id: a, b: "&x [*x]"}`, "", 3},
		{"large", "---\na: b\n---\n" + strings.Repeat(longLine, 22), "{a: b}", strings.Repeat(longLine, 22), 0},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			file := Parse(test.text)
			if got := Map(file.Frontmatter...).String(); got != test.frontmatter {
				t.Errorf("frontmatter = %s, want %s", got, test.frontmatter)
			}
			if file.Body != test.body {
				t.Errorf("body = %.80q, want %.80q", file.Body, test.body)
			}
			line := 0
			if file.Problem != nil {
				line = file.Problem.Line
			}
			if line != test.problemLine {
				t.Errorf("problem = %v, want one on line %d", file.Problem, test.problemLine)
			}
		})
	}
}

func TestInvalidFrontmatterLosesNoText(t *testing.T) {
	file := Parse("---\nid: a\nnotes: [one,\n  two\nstray words\n---\n")
	if want := "notes: [one,\n  two\nstray words\n"; file.Unread != want {
		t.Errorf("unread = %q, want %q", file.Unread, want)
	}
}

func TestSkim(t *testing.T) {
	const wrapped = "---\ningested: {a: {b: c},\n  d: e}\n---\n"
	for text, want := range map[string]string{
		"---\na: 1\ningested: {k: {t: x}}\nb: 2\n---\ningested: {}\n": "---\na: 1\nb: 2\n---\ningested: {}\n",
		wrapped: wrapped,
	} {
		if got := Skim(text); got != want {
			t.Errorf("Skim(%q) = %q", text, got)
		}
	}
}

func TestAliasBombIsRefused(t *testing.T) {
	text := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for level := '1'; level <= '9'; level++ {
		text += "a" + string(level) + ": &a" + string(level) + " [" + strings.Repeat("*a"+string(level-1)+",", 9) + "]\n"
	}
	if _, err := ParseYAML(text); err == nil || !strings.Contains(err.Error(), "aliases") {
		t.Errorf("error = %v, want one about aliases", err)
	}
}

func TestOutcomes(t *testing.T) {
	fields, err := ParseYAML(`
metrics: {cost: unknown, risk: unknown}
rules:
  - {when: {size: "1.0", live: Yes}, outcomes: {cost: {value: specific, status: danger}}, note: both}
  - {when: {size: 1.0}, outcomes: {cost: {value: earlier, status: success}}}
  - {when: {size: 1.0}, outcomes: {cost: {value: later, status: warning}}}
  - {when: {}, outcomes: {cost: base, risk: base}}
  - {when: broken, outcomes: {cost: never}}
`)
	if err != nil {
		t.Fatal(err)
	}
	tests := []struct {
		settings   Settings
		cost, risk Outcome
		note       string
	}{
		{Settings{"size": "1.0", "live": "Yes"}, Outcome{"specific", "danger"}, Outcome{"unknown", "neutral"}, "both"},
		{Settings{"size": "1.0", "live": "true"}, Outcome{"later", "warning"}, Outcome{"unknown", "neutral"}, ""},
		{Settings{"size": "1"}, Outcome{"base", "neutral"}, Outcome{"base", "neutral"}, ""},
	}
	for _, test := range tests {
		got, note := fields.Outcomes(test.settings)
		if diff := cmp.Diff(map[string]Outcome{"cost": test.cost, "risk": test.risk}, got); diff != "" || note != test.note {
			t.Errorf("under %v, note %q (-want +got):\n%s", test.settings, note, diff)
		}
	}
}

func TestValidateGivesLines(t *testing.T) {
	file := Parse(`---
variables:
  size: [S, L]
  empty: []
rules:
  - when: {size: S}
  - when: {size: XL}
  - outcomes: {cost: {value: x, status: fine}}
relations:
  - type: needs
---
`)
	got := map[int]string{}
	for _, problem := range append(file.Validate(), file.DeadRules()...) {
		got[problem.Line] = problem.Code
	}
	want := map[int]string{4: "invalid-variables", 7: "rule-cannot-fire", 8: "invalid-rules", 10: "invalid-relations"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// Stored nodes depend on these values.
func TestHashesAreStable(t *testing.T) {
	if got := HashText(""); got != "2d06800538d394c2" { // XXH3's published value
		t.Errorf("HashText = %s", got)
	}
	a, _ := ParseYAML(`v: {a: [1, "x"], b: c}`)
	b, _ := ParseYAML(`v: {b: "c", a: ["1", x]}`)
	if one, other := a.Get("v").Hash(), b.Get("v").Hash(); one != other || one != "febc13a5e2" {
		t.Errorf("hashes = %s and %s", one, other)
	}
}

func TestSlugAndFold(t *testing.T) {
	for text, want := range map[string]string{
		"On-Call: the Plan!": "on-call-the-plan", "数据库 故障": "数据库-故障", "Cafe\u0301": "café", "हिन्दी पाठ": "हिन्दी-पाठ", "❤️": "", "../x": "x",
	} {
		if got := Slug(text, "-"); got != want {
			t.Errorf("Slug(%q) = %q, want %q", text, got, want)
		}
	}
	if Fold("CAFE\u0301.md") != Fold("café.MD") {
		t.Error("names that are one file on macOS fold differently")
	}
}
