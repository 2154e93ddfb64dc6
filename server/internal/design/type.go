package design

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// An app may load no web font, so each family is followed by the system's own.
const (
	sansStack  = `system-ui,-apple-system,"Segoe UI",Roboto,"Helvetica Neue",Arial,sans-serif`
	serifStack = `"Iowan Old Style",Charter,Georgia,Cambria,"Noto Serif",serif`
	monoStack  = `ui-monospace,SFMono-Regular,Menlo,Consolas,"Liberation Mono",monospace`
)

func (t *tokens) addTypography(variables map[string]string) {
	body := t.style("body-md", "body", "text", "paragraph")
	maps.Copy(variables, map[string]string{
		"--font-sans":          cmp.Or(t.family(body), sansStack),
		"--font-heading":       cmp.Or(t.family(t.style("headline-lg", "head", "h1", "title", "display")), "var(--font-sans)"),
		"--font-mono":          monoStack,
		"--font-weight-normal": "400", "--font-weight-medium": "500", "--font-weight-semibold": "600", "--font-weight-bold": "700",
	})
	if family := t.family(t.style("code", "mono")); strings.HasSuffix(family, monoStack) {
		variables["--font-mono"] = family
	}

	// A design's own headings are sized for a landing page, so all follow the body.
	size, leading := t.bodySize(body)
	for name, pixels := range map[string]float64{"xs": 12, "sm": 14, "md": 16, "lg": 18} {
		variables["--font-text-"+name+"-size"] = rem(max(pixels*size/16, 12))
		variables["--font-text-"+name+"-line-height"] = fmt.Sprintf("%.3g", min(leading, pixels/8.5))
	}
	for name, pixels := range map[string]float64{"xs": 14, "sm": 16, "md": 18, "lg": 20, "xl": 24, "2xl": 30, "3xl": 36} {
		variables["--font-heading-"+name+"-size"] = rem(pixels * size / 16)
		variables["--font-heading-"+name+"-line-height"] = fmt.Sprintf("%.3g", 1.5-pixels/100)
	}
}

func rem(pixels float64) string { return fmt.Sprintf("%.4grem", pixels/16) }

// style returns the first typography token with one of the words in its name.
func (t *tokens) style(words ...string) string {
	for _, word := range words {
		for _, field := range t.fields.Get("typography").Fields {
			if strings.Contains(field.Key, word) {
				return "typography." + field.Key
			}
		}
	}
	return ""
}

func (t *tokens) bodySize(style string) (pixels, leading float64) {
	pixels, leading = 16, 1.6
	if size, _, ok := t.length(style + ".fontSize"); ok && size > 0 {
		pixels = size
	}
	if height, hasUnit, ok := t.length(style + ".lineHeight"); ok && hasUnit {
		leading = height / pixels
	} else if ok {
		leading = height
	}
	return min(max(pixels, 14), 18), min(max(leading, 1.35), 1.8)
}

// family returns a style's fonts as CSS, or "".
func (t *tokens) family(style string) string {
	const maxBytes = 300
	text, ok := t.text(style + ".fontFamily")
	if !ok {
		return ""
	}
	var css strings.Builder
	for name := range strings.SplitSeq(text, ",") {
		name = strings.Trim(name, ` "'`)
		if len(text) > maxBytes || strings.ContainsFunc(name, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -_.+", r)
		}) {
			t.reject(style+".fontFamily", fmt.Sprintf("is %.80q, which is not a list of fonts", text), "separate plain names with commas")
			return ""
		}
		generic := []string{"", "serif", "sans-serif", "monospace", "system-ui", "-apple-system", "ui-serif", "ui-sans-serif", "ui-monospace"}
		if !slices.Contains(generic, name) {
			css.WriteString(`"` + name + `",`)
		}
	}
	return css.String() + stackFor(okf.Fold(text))
}

// stackFor guesses from a family's name which of the system's fonts is most like it.
func stackFor(family string) string {
	has := func(words string) bool {
		return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return strings.Contains(family, word) })
	}
	switch {
	case has("mono code courier consol"):
		return monoStack
	case !has("sans") && has("serif slab georgia times garamond baskerville caslon bodoni playfair merriweather lora newsreader literata crimson spectral fraunces marcellus"):
		return serifStack
	}
	return sansStack
}
