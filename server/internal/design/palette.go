package design

import "math"

// A scheme is the way that lightness runs from the page towards its text.
type scheme float64

const (
	light scheme = -1
	dark  scheme = 1
)

func pick[T any](s scheme, ifLight, ifDark T) T {
	if s == light {
		return ifLight
	}
	return ifDark
}

func (s scheme) name() string { return pick(s, "light", "dark") }

func surfaceNames() []string { return []string{"surface", "background", "neutral"} }

func (t *tokens) drawnScheme() scheme {
	if surface, ok := t.color("", surfaceNames()...); ok && surface.over(oklch(1, 0, 0), 1).lightness() < 0.6 {
		return dark
	}
	return light
}

// A painter works out one scheme's colours.
type painter struct {
	*tokens
	scheme, drawn scheme
	page          color
	colors        map[string]color // by variable, less "--color-"
	backgrounds   []color          // all that text may stand on
}

// palette returns one scheme's colours. A design has one scheme, so the other
// keeps its hues, at the lightness that each role needs there.
func (t *tokens) palette(s, drawn scheme) map[string]color {
	p := &painter{tokens: t, scheme: s, drawn: drawn, page: oklch(pick(s, 1, 0.0), 0, 0), colors: map[string]color{}}
	p.paintSurfaces()
	accent, statuses := p.accent(), p.statuses()
	p.background("accent-soft", p.tint(accent))
	for name, status := range statuses {
		p.background("background-"+name, p.tint(status))
	}

	p.paintNeutrals()
	for name, status := range statuses {
		status = p.text("text-"+name, status)
		p.colors["border-"+name], p.colors["ring-"+name] = status.over(p.page, 0.45), status
	}
	accent = p.text("accent", accent)
	hover := p.text("accent-hover", accent.withLightness(accent.lightness()+0.06*float64(s)))
	p.colors["on-accent"] = p.given(p.page, "on-primary").readable(textContrast, accent, hover)
	p.colors["ring-primary"] = accent
	for name, hue := range map[string]float64{"keyword": 310, "string": 150, "number": 50, "function": 255, "type": 200} {
		p.text("code-"+name, p.vivid(hue))
	}
	return p.colors
}

// stated returns a colour that the design gives for this very scheme.
func (p *painter) stated(names ...string) (color, bool) {
	c, ok := p.color(p.scheme.name()+".", names...)
	if !ok && p.scheme == p.drawn {
		c, ok = p.color("", names...)
	}
	return c.over(p.page, 1), ok
}

func (p *painter) given(otherwise color, names ...string) color {
	if c, ok := p.stated(names...); ok {
		return c
	}
	return otherwise
}

// carried is given for a colour whose hue holds in both schemes.
func (p *painter) carried(otherwise color, names ...string) color {
	if c, ok := p.color("", names...); ok {
		otherwise = c.withLightness(otherwise.lightness())
	}
	return p.given(otherwise, names...)
}

func (p *painter) vivid(degrees float64) color {
	return oklch(pick(p.scheme, 0.5, 0.78), 0.13, degrees*math.Pi/180)
}

// step is the page, moved towards the text.
func (p *painter) step(by float64) color {
	return p.page.withLightness(p.page.lightness() + by*float64(p.scheme))
}

func (p *painter) tint(c color) color {
	return oklch(p.step(pick(p.scheme, 0.04, 0.075)).lightness(), min(c.chroma(), pick(p.scheme, 0.028, 0.04)), c.hue())
}

// within keeps a background far enough from mid grey for coloured text to be read on it.
func (p *painter) within(c color, lightest, darkest float64) color {
	if limit := pick(p.scheme, darkest, lightest); (c.lightness()-limit)*float64(p.scheme) > 0 {
		return c.withLightness(limit)
	}
	return c
}

func (p *painter) background(name string, c color) {
	p.colors[name] = p.within(c, 0.38, 0.86)
	p.backgrounds = append(p.backgrounds, p.colors[name])
}

func (p *painter) text(name string, c color) color {
	p.colors[name] = c.readable(textContrast, p.backgrounds...)
	return p.colors[name]
}

func (p *painter) paintSurfaces() {
	tone, _ := p.color("", surfaceNames()...)
	derived := oklch(pick(p.scheme, 0.99, 0.2), min(tone.chroma(), pick(p.scheme, 0.005, 0.02)), tone.hue())
	p.page = p.within(p.given(derived, surfaceNames()...), 0.3, 0.92)
	p.background("background-primary", p.page)
	p.background("background-secondary", p.given(p.step(pick(p.scheme, 0.022, 0.035)), "surface-container-low", "surface-container"))
	p.background("background-tertiary", p.given(p.step(pick(p.scheme, 0.052, 0.08)), "surface-container-high", "surface-variant"))
	p.colors["background-disabled"], p.colors["background-ghost"] = p.colors["background-tertiary"], color{}
}

func (p *painter) paintNeutrals() {
	grey := func(ifLight, ifDark float64) color {
		return oklch(pick(p.scheme, ifLight, ifDark), min(2*p.page.chroma(), 0.02), p.page.hue())
	}
	// Body text gets AAA's contrast, which leaves room for two quieter steps.
	ink := p.text("text-primary", p.given(grey(0.23, 0.93), "on-surface", "on-background", "text").readable(7, p.backgrounds...))
	second := p.text("text-secondary", p.given(grey(0.43, 0.79), "on-surface-variant", "text-secondary"))
	third := p.text("text-tertiary", second.over(p.page, 0.75))
	edge := p.given(grey(0.62, 0.56), "outline").readable(controlContrast, p.backgrounds...)
	line := p.given(p.step(pick(p.scheme, 0.1, 0.14)), "outline-variant", "border")
	for name, c := range map[string]color{
		"text-ghost": third, "text-disabled": third, "code-comment": third, "text-inverse": p.page, "background-inverse": ink,
		"border-primary": edge, "border-secondary": line, "border-tertiary": line.over(p.page, 0.55), "border-disabled": line,
		"border-inverse": ink, "border-ghost": {}, "ring-secondary": edge, "ring-inverse": p.page,
	} {
		p.colors[name] = c
	}
}

// accent takes the first brand colour that is not near grey or black. Many a
// design's primary is black or white, in which a link would look like text.
func (p *painter) accent() color {
	name := "primary"
	for _, candidate := range []string{"accent", "primary", "primary-container", "tertiary", "secondary", "on-tertiary-container"} {
		if c, ok := p.color("", candidate); ok && c.chroma() >= 0.06 && c.chroma()+c.lightness() > 0.42 {
			name = candidate
			break
		}
	}
	return p.carried(p.vivid(0), name)
}

func (p *painter) statuses() map[string]color {
	return map[string]color{
		"info": p.carried(p.vivid(255), "info"), "success": p.carried(p.vivid(150), "success"),
		"warning": p.carried(p.vivid(75), "warning"), "danger": p.carried(p.vivid(25), "error", "danger"),
	}
}
