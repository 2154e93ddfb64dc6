// Package design compiles a DESIGN.md into the CSS variables of an MCP App.
//
// No text of the file reaches the stylesheet as it was written: colours and
// lengths are parsed and printed anew, and a font's name is only letters, digits
// and a few marks, in quotes. Every text colour meets WCAG AA on every background,
// in light and in dark, whatever the file says.
package design

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/app"
	"github.com/okfwiki/okfwiki/pipeline/okf"
)

// File is the design's path in a root.
const File = "DESIGN.md"

const maxFileBytes = 256 << 10

// A Theme is a compiled design.
type Theme struct {
	Name string `json:"name"`
	// Scheme is "light" or "dark": the one that the design was drawn in.
	Scheme    string            `json:"scheme"`
	Variables map[string]string `json:"variables"`
	// CSS sets the variables on the root element, where a host's inline ones win.
	CSS      string           `json:"css"`
	Problems []okf.Diagnostic `json:"problems,omitempty"`
}

// Default returns the theme of a wiki with no design.
func Default() Theme { return Compile(app.DefaultDesign) }

// Fallback returns the default theme in place of one that has a problem.
func Fallback(problem okf.Diagnostic) Theme {
	problem.Severity, problem.Path = okf.SeverityWarning, File
	problem.Message = "the default design is used, because " + problem.Message
	theme := Default()
	theme.Problems = []okf.Diagnostic{problem}
	return theme
}

// Compile never fails. A bad token is passed over and a bad file gives the
// default theme, each with a problem that says so.
func Compile(text string) Theme {
	if len(text) > maxFileBytes {
		return Fallback(okf.Diagnostic{Code: "too-large", Message: fmt.Sprintf("the file has more than %d KiB", maxFileBytes>>10), Remedy: "shorten it"})
	}
	t, problem := readTokens(text)
	if problem != nil {
		return Fallback(*problem)
	}
	if _, ok := t.color("", "primary"); !ok {
		theme := Fallback(okf.Diagnostic{Code: "design-without-primary", Message: "there is no usable colors.primary", Remedy: `add one, such as primary: "#0b6b66"`})
		theme.Problems = append(theme.Problems, t.problems...)
		return theme
	}
	drawn := t.drawnScheme()
	theme := Theme{Name: okf.Truncate(okf.OneLine(cmp.Or(t.fields.Text("name"), File)), 100), Scheme: drawn.name(), Variables: map[string]string{}}
	lights, darks := t.palette(light, drawn), t.palette(dark, drawn)
	for name := range lights {
		theme.Variables["--color-"+name] = fmt.Sprintf("light-dark(%s,%s)", lights[name].HexString(), darks[name].HexString())
	}
	t.addTypography(theme.Variables)
	t.addShapes(theme.Variables)
	theme.CSS, theme.Problems = stylesheet(theme.Variables), t.problems
	return theme
}

func stylesheet(variables map[string]string) string {
	var css strings.Builder
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		css.WriteString(name + ":" + variables[name] + ";")
	}
	return ":root{" + css.String() + "}"
}
