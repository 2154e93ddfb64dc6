package design

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// ratio follows WCAG 2's own formula, apart from the code under test.
func ratio(a, b string) float64 {
	luminance := func(hex string) (sum float64) {
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			channel, _ := strconv.ParseUint(hex[1+2*i:3+2*i], 16, 8)
			if c := float64(channel) / 255; c <= 0.04045 {
				sum += weight * c / 12.92
			} else {
				sum += weight * math.Pow((c+0.055)/1.055, 2.4)
			}
		}
		return sum + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func checkContrast(t *testing.T, text string, theme Theme) {
	t.Helper()
	const backgrounds = `background-primary background-secondary background-tertiary background-info background-danger
		background-success background-warning background-disabled accent-soft`
	for _, pairs := range []struct {
		fronts, backs string
		least         float64
	}{
		{`text-primary text-secondary text-tertiary text-ghost text-disabled text-info text-danger text-success text-warning accent accent-hover
			code-keyword code-string code-number code-comment code-function code-type`, backgrounds, 4.5},
		{"text-inverse", "background-inverse", 4.5},
		{"on-accent", "accent accent-hover", 4.5},
		{"border-primary ring-primary", backgrounds, 3},
	} {
		for front := range strings.FieldsSeq(pairs.fronts) {
			for back := range strings.FieldsSeq(pairs.backs) {
				for scheme := range 2 {
					a, b := schemes(theme, front)[scheme], schemes(theme, back)[scheme]
					if len(a+b) != 14 || ratio(a, b) < pairs.least {
						t.Fatalf("%s %s on %s %s has %.2f, from:\n%s", front, a, back, b, ratio(a, b), text)
					}
				}
			}
		}
	}
}

func schemes(theme Theme, name string) []string {
	return strings.Split(strings.TrimSuffix(strings.TrimPrefix(theme.Variables["--color-"+name], "light-dark("), ")"), ",")
}

func TestAnyPaletteIsReadable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := strings.Fields(`surface surface-container-low surface-container-high on-surface on-surface-variant outline on-primary
		accent secondary error success warning info`)
	for range 300 {
		text := "---\ncolors:\n"
		for _, name := range append(names, "primary") {
			if alpha := []int{255, 255, random.IntN(256)}[random.IntN(3)]; name == "primary" || random.IntN(4) > 0 {
				text += fmt.Sprintf("  %s: '#%06x%02x'\n", name, random.IntN(1<<24), alpha)
			}
		}
		theme := Compile(text + "---\n")
		if checkContrast(t, text, theme); len(theme.Problems) > 0 {
			t.Fatal(theme.Problems)
		}
	}
}

func TestOurDesignsAreShownAsDrawn(t *testing.T) {
	names, _ := filepath.Glob("../../../app/designs/*.md")
	if len(names) < 3 {
		t.Fatalf("the designs are %v", names)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		theme, colors := Compile(string(text)), okf.Parse(string(text)).Frontmatter.Get("colors").Fields
		if checkContrast(t, name, theme); err != nil || len(theme.Problems) > 0 {
			t.Error(name, err, theme.Problems)
		}
		for token, variable := range map[string]string{"primary": "accent", "surface": "background-primary", "on-surface": "text-primary", "error": "text-danger"} {
			if got := schemes(theme, variable)[map[string]int{"dark": 1}[theme.Scheme]]; got != colors.Text(token) {
				t.Errorf("%s: %s became %s", name, token, got)
			}
		}
	}
	if demo, err := os.ReadFile("../../../" + File); err != nil || Compile(string(demo)).CSS != Default().CSS {
		t.Errorf("the demo's design is not the default (%v)", err)
	}
}

func front(yaml string) string { return "---\n" + yaml + "\n---\n" }

func TestTokensBecomeVariables(t *testing.T) {
	const primary = "colors: {primary: navy}\n"
	for _, c := range []struct{ text, variable, want string }{
		{front(`colors: {brand: {deep: "rgb(0 80 160)"}, link: "{colors.brand.deep}", primary: "{colors.link}"}`), "--color-accent", "light-dark(#0050a0,"},
		{front(`colors: {primary: black, tertiary: "#8a2a0a"}`), "--color-accent", "light-dark(#8a2a0a,"},
		{front(`colors: {primary: gold, surface: "#101018"}`), "--color-accent", ",#ffd700)"},
		{front(`colors: {primary: navy, dark: {surface: "#000"}}`), "--color-background-primary", ",#000000)"},
		{"```yaml\n" + primary + "```\n", "--color-accent", "light-dark(#000080,"},
		{"- **Primary** (#000080): ink\n- **Neutral (#F2ECE2):** paper\n", "--color-background-primary", "light-dark(#f2ece2,"},
		{front(primary + `typography: {body: {fontFamily: "'Noto Serif', serif"}}`), "--font-sans", `"Noto Serif",` + serifStack},
		{front(primary + `typography: {body: {fontSize: 90px}}`), "--font-text-md-size", "1.125rem"},
		{front(primary + `typography: {body: {fontSize: 1rem, lineHeight: 24px}}`), "--font-text-md-line-height", "1.5"},
		{front(primary + `rounded: {DEFAULT: 0.25rem}`), "--border-radius-xl", "8px"},
	} {
		if theme := Compile(c.text); !strings.Contains(theme.Variables[c.variable], c.want) || len(theme.Problems) > 0 {
			t.Errorf("%s%s = %s, want %s; problems: %v", c.text, c.variable, theme.Variables[c.variable], c.want, theme.Problems)
		}
	}
}

func TestProblemsAreTold(t *testing.T) {
	for _, c := range []struct {
		text, want string
		fallsBack  bool
	}{
		{"# Only prose\n", "no usable colors.primary", true},
		{front("name: a\ncolors: [\n"), "the frontmatter is invalid", true},
		{strings.Repeat("a", maxFileBytes+1), "more than 256 KiB", true},
		{front("colors:\n  a: '{colors.primary}'\n  primary: '{colors.a}'"), `DESIGN.md:4: "colors.primary" is passed over: it starts a cycle`, true},
		{front("colors:\n  primary: #00f"), "in quotes", true},
		{front("colors: {primary: navy, surface: '{colors.gone}'}"), `refers to "{colors.gone}"`, false},
		{front("colors: {primary: navy, surface: 'red;}</style><script>'}"), "not a colour", false},
		{front("colors: {primary: navy}\nrounded: {md: NaNpx}"), "not a length", false},
		{front("colors: {primary: navy}\ntypography: {body: {fontFamily: 'a\";}</style>'}}"), "not a list of fonts", false},
	} {
		theme := Compile(c.text)
		if told := fmt.Sprint(theme.Problems); !strings.Contains(told, c.want) || c.fallsBack != (theme.CSS == Default().CSS) {
			t.Errorf("%.100q gave %s and the problems %s", c.text, theme.Name, told)
		}
	}
}

func FuzzNoTokenLeavesItsDeclaration(f *testing.F) {
	f.Add("#123", "oklch(0.5 9 1e99)", `a";}</style><script>`, "1e400px", "")
	f.Add("red", "rgb(nan 0 0 / inf)", `url(//example.org), \22 /*`, "1px;color:red", "```yaml\nrounded: {sm: '{rounded}'}\n```")
	stylesheet := regexp.MustCompile(`^:root\{(--[a-z0-9-]+:(light-dark\(|var\(|[\w #.,)-]|"[\pL\pN ._+-]+")+;)+\}$`)
	f.Fuzz(func(t *testing.T, primary, surface, font, length, body string) {
		texts := func(pairs ...string) okf.Value {
			return okf.Map(okf.Field{Key: pairs[0], Value: okf.Text(pairs[1])}, okf.Field{Key: pairs[2], Value: okf.Text(pairs[3])})
		}
		for _, text := range []string{body, okf.Render(okf.Fields{
			{Key: "colors", Value: texts("primary", primary, "surface", surface)},
			{Key: "typography", Value: okf.Map(okf.Field{Key: "body", Value: texts("fontFamily", font, "lineHeight", length)})},
			{Key: "rounded", Value: texts("md", length, font, length)},
		}, body)} {
			theme := Compile(text)
			if checkContrast(t, text, theme); !stylesheet.MatchString(theme.CSS) {
				t.Fatal(theme.CSS)
			}
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		Default()
	}
}
