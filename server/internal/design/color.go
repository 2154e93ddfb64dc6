package design

import (
	"fmt"
	"math"
	"slices"

	"github.com/mazznoer/csscolorparser"
)

// WCAG AA's least contrast for text, and for the edges of controls.
const (
	textContrast    = 4.5
	controlContrast = 3
)

// A color is rounded to 8 bits, so that contrast is measured on what is shown.
type color struct{ csscolorparser.Color }

func rounded(c csscolorparser.Color) color {
	r, g, b, a := c.Clamp().RGBA255()
	return color{csscolorparser.Color{R: float64(r) / 255, G: float64(g) / 255, B: float64(b) / 255, A: float64(a) / 255}}
}

// color returns the first usable one of the named colours, in a group that is ""
// or ends in a dot.
func (t *tokens) color(group string, names ...string) (color, bool) {
	for _, name := range names {
		name = "colors." + group + name
		text, found := t.text(name)
		if !found {
			continue
		}
		if parsed, err := csscolorparser.Parse(text); err == nil && !math.IsNaN(parsed.R+parsed.G+parsed.B+parsed.A) {
			return rounded(parsed), true
		}
		t.reject(name, fmt.Sprintf("is %.80q, which is not a colour that can be read", text), "use hex, a name, rgb, hsl, hwb, lab, lch, oklab or oklch")
	}
	return color{}, false
}

// oklch gives up chroma, and neither lightness nor hue, to stay within sRGB.
func oklch(lightness, chroma, hue float64) color {
	for lightness = min(max(lightness, 0), 1); ; chroma -= 0.004 {
		c := csscolorparser.FromOklch(lightness, max(chroma, 0), hue, 1)
		if chroma <= 0 || min(c.R, c.G, c.B) > -0.002 && max(c.R, c.G, c.B) < 1.002 {
			return rounded(c)
		}
	}
}

func (c color) lightness() float64 { return c.Oklch()[0] }
func (c color) chroma() float64    { return c.Oklch()[1] }
func (c color) hue() float64       { return c.Oklch()[2] }

func (c color) withLightness(lightness float64) color { return oklch(lightness, c.chroma(), c.hue()) }

// over paints a share of c on an opaque background.
func (c color) over(background color, share float64) color {
	blend := func(front, back float64) float64 { return back + (front-back)*share*c.A }
	return rounded(csscolorparser.Color{R: blend(c.R, background.R), G: blend(c.G, background.G), B: blend(c.B, background.B), A: 1})
}

func (c color) luminance() float64 {
	linear := c.LinearRgb()
	return 0.2126*linear[0] + 0.7152*linear[1] + 0.0722*linear[2]
}

func contrast(a, b color) float64 {
	first, second := a.luminance()+0.05, b.luminance()+0.05
	return max(first/second, second/first)
}

// readable moves c towards black or white, as little as gives it the contrast on
// every background. The backgrounds must be all light or all dark.
func (c color) readable(ratio float64, backgrounds ...color) color {
	const midLuminance = 0.18 // black and white stand out equally on it
	step := 0.01
	if backgrounds[0].luminance() > midLuminance {
		step = -step
	}
	moved := c
	for lightness := c.lightness(); lightness > -0.02 && lightness < 1.02; moved = c.withLightness(lightness) {
		if !slices.ContainsFunc(backgrounds, func(background color) bool { return contrast(moved, background) < ratio }) {
			break
		}
		lightness += step
	}
	return moved
}
