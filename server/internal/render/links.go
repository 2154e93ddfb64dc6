package render

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/okfwiki/okfwiki/pipeline/okf"
)

func remember[V any](known map[okf.Link]V, link okf.Link, find func(okf.Link) V) V {
	value, ok := known[link]
	if !ok {
		value = find(link)
		known[link] = value
	}
	return value
}

// external returns the URL of another site, or "" if it is not safe to open.
func external(destination string) string {
	if strings.HasPrefix(destination, "//") {
		destination = "https:" + destination
	}
	parsed, err := url.Parse(destination)
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, parsed.Scheme) {
		return ""
	}
	return parsed.String()
}

func (f *finisher) link(a *html.Node) { f.point(a, strings.TrimSpace(take(a, "href"))) }

// point gives a link an href only if it leads somewhere that is safe.
func (f *finisher) point(a *html.Node, destination string) {
	if address := external(destination); address != "" {
		set(a, "href", address, "data-external", "", "rel", "noopener noreferrer")
		return
	}
	link, anchor := okf.ParseDestination(destination)
	// Obsidian names a heading by those above it too: Page#Part#Heading.
	id := idOf(anchor[strings.LastIndexByte(anchor, '#')+1:])
	if link.Target == "" {
		if anchor != "" && (link.Wiki || destination[0] == '#') {
			set(a, "href", "#"+id, "data-anchor", id)
		}
		return
	}
	switch target := remember(f.targets, link, f.Resolve); {
	case target.Node != "" && anchor != "":
		set(a, "href", "#", "data-node", target.Node, "data-anchor", id)
	case target.Node != "":
		set(a, "href", "#", "data-node", target.Node)
	case target.Missing != "":
		set(a, "href", "#", "data-missing", target.Missing)
	default:
		set(a, "data-file", link.Target)
	}
}

func (f *finisher) image(img *html.Node) {
	source, alt := strings.TrimSpace(take(img, "src")), take(img, "alt")
	link, _ := okf.ParseDestination(source)
	alt = takeWidth(img, alt)
	var found Image
	if strings.HasPrefix(source, "data:image/") {
		found.URI = source
	} else if link.Target != "" {
		found = remember(f.images, link, f.Image)
		f.images[link] = Image{Path: found.Path} // a repeat is fetched, and not copied
	}
	switch address := external(source); {
	case found.URI != "":
		set(img, "src", found.URI, "alt", alt)
	case found.Path != "":
		set(img, "data-image", found.Path, "alt", alt)
	case address != "":
		// To load it would tell its site who is reading, and hosts forbid it.
		become(img, "span", cmp.Or(alt, address), "class", "remote-image")
		f.linkUnlessInLink(img, address)
	case link.Target != "" && remember(f.targets, link, f.Resolve) != Target{}:
		become(img, "span", cmp.Or(alt, link.Target)) // an embedded note
		f.linkUnlessInLink(img, source)
	default:
		become(img, "span", cmp.Or(alt, path.Base(cmp.Or(link.Target, "image"))), "class", "missing-image")
	}
}

func (f *finisher) linkUnlessInLink(span *html.Node, destination string) {
	if !isInside(span, "a") {
		span.Data = "a"
		f.point(span, destination)
	}
}

// takeWidth reads Obsidian's "text|300" and "300x200", and returns the text.
func takeWidth(img *html.Node, alt string) string {
	bar := strings.LastIndexByte(alt, '|')
	width, _, _ := strings.Cut(alt[bar+1:], "x")
	if pixels, err := strconv.Atoi(width); err != nil || pixels < 16 || pixels > 1600 {
		return alt
	}
	set(img, "width", width)
	return alt[:max(bar, 0)]
}
