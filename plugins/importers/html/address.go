package html

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/stage"
)

// baseOf returns the address that a page was saved from, or nil.
func baseOf(root *html.Node, location string) *url.URL {
	if n := find(root, func(n *html.Node) bool {
		return n.DataAtom == atom.Base || n.DataAtom == atom.Link && attribute(n, "rel") == "canonical"
	}); n != nil {
		location = cmp.Or(location, attribute(n, "href"))
	}
	if base, err := url.Parse(location); err == nil && base.IsAbs() {
		return base
	}
	return nil
}

func (d *document) absolute(address string) string {
	if d.base != nil {
		if resolved, err := d.base.Parse(address); err == nil {
			return resolved.String()
		}
	}
	return address
}

// address leaves a relative path as it is, for it may lead to a file beside this one.
// A path from the top of a site would lead to the top of the wiki.
func (d *document) address(address string) string {
	switch scheme, _, _ := strings.Cut(strings.ToLower(strings.Join(strings.Fields(address), "")), ":"); {
	case address == "#", scheme == "javascript", scheme == "vbscript", scheme == "data", scheme == "blob":
		return ""
	case strings.HasPrefix(address, "/"):
		return d.absolute(address)
	}
	return address
}

// imageAddress returns where an image is, or "" if it is not worth showing.
func (d *document) imageAddress(n *html.Node) string {
	source := attribute(n, "src")
	if lazy := attribute(n, "data-src"); lazy != "" && (source == "" || strings.HasPrefix(source, "data:") && len(source) < 1000) {
		source = lazy // src is a placeholder until a script runs
	}
	if source == "" || isIcon(n) {
		return ""
	}
	if name, found := d.assetNames[source]; found {
		return name
	}
	embedded, found := decodeDataURL(source)
	if !found {
		if embedded, found = d.images[d.absolute(source)]; !found {
			return d.address(source)
		}
	}
	subtype, _, _ := strings.Cut(strings.TrimPrefix(embedded.mediaType, "image/"), "+")
	name := fmt.Sprintf("embedded-image-%d.%s", len(d.assets)+1, subtype)
	if okf.ImageType("."+subtype) == "" || strings.ContainsAny(subtype, "./") || len(embedded.data) == 0 {
		return ""
	}
	d.assets, d.assetNames[source] = append(d.assets, stage.Asset{Name: name, Data: embedded.data}), name
	return name
}

// isIcon finds a tracking pixel, a bullet or an emoji, whose alt text says all that it does.
func isIcon(img *html.Node) bool {
	const maxSide, unknown = 16, math.MaxInt
	width, height := numberIn(img, "width", unknown), numberIn(img, "height", unknown)
	return min(width, height) == 1 || max(width, height) <= maxSide || hasClass(img, "emoji", "emoticon")
}

func decodeDataURL(address string) (image, bool) {
	rest, found := strings.CutPrefix(address, "data:")
	if !found {
		return image{}, false
	}
	header, payload, _ := strings.Cut(rest, ",")
	mediaType, _, _ := strings.Cut(strings.ToLower(header), ";")
	if unescaped, err := url.PathUnescape(payload); err == nil {
		payload = unescaped
	}
	if !strings.HasSuffix(header, ";base64") {
		return image{mediaType, []byte(payload)}, true
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(payload), ""), "="))
	return image{mediaType, data}, err == nil
}
