package design

import (
	"fmt"
	"maps"
)

func (t *tokens) addShapes(variables map[string]string) {
	middle := 8.0
	for _, name := range []string{"DEFAULT", "md"} {
		if radius, _, ok := t.length("rounded." + name); ok {
			middle = radius
		}
	}
	for _, step := range []struct {
		name  string
		share float64 // of the middle radius
	}{{"xs", 0.5}, {"sm", 0.75}, {"md", 1}, {"lg", 1.5}, {"xl", 2}} {
		radius, _, ok := t.length("rounded." + step.name)
		if !ok {
			radius = middle * step.share
		}
		// Rounder corners than this would cut into the text of a card.
		variables["--border-radius-"+step.name] = fmt.Sprintf("%.3gpx", min(radius, 14*step.share))
	}
	const shade = " light-dark(#0000001a,#00000066)"
	maps.Copy(variables, map[string]string{
		"--border-radius-full": "9999px", "--border-width-regular": "1px",
		"--shadow-hairline": "0 0 0 1px light-dark(#0000000f,#ffffff14)",
		"--shadow-sm":       "0 1px 2px" + shade, "--shadow-md": "0 4px 12px -2px" + shade, "--shadow-lg": "0 12px 32px -4px" + shade,
	})
}
