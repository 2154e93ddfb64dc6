package office

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/pipeline/ooxml"
	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/internal/markdown"
)

// These are within what the host stores, and what it takes from an importer.
const (
	maxImageMiB     = 32
	maxAllImagesMiB = 200
)

// An image has the name of its asset, or else the reason why it has none.
type image struct {
	asset string
	omission
}

// Image appends the image that a relation leads to. If it cannot be shown, its
// description stands in its place. The properties are the shape's.
func (d *Document) Image(runs []markdown.Run, relations *ooxml.Relations, id string, properties *ooxml.Node, link string) []markdown.Run {
	part := relations.Part(id)
	found, known := d.images[part]
	if !known {
		found = d.loadImage(part)
		d.images[part] = found
	}
	// Office signs the descriptions that it writes, in a paragraph of their own.
	description, _, _ := strings.Cut(cmp.Or(properties.Attr("descr"), properties.Attr("alt"), properties.Attr("title")), "\n\n")
	if okf.ImageType(description) != "" { // only the name of a file
		description = ""
	}
	if found.asset == "" {
		d.leftOut[found.omission]++
	}
	return d.Append(runs, markdown.Run{Text: description, Image: found.asset, Link: link})
}

func (d *Document) loadImage(part string) image {
	extension := strings.ToLower(path.Ext(part))
	switch {
	case !d.Has(part):
		return image{omission: omission{"images that are not stored in the file", "embed them in it"}}
	case okf.ImageType(part) == "":
		return image{omission: omission{"images that browsers do not show (EMF, WMF, TIFF)", "replace them with PNG, JPEG or SVG"}}
	case d.Size(part) > maxImageMiB<<20 || d.imageBytes+d.Size(part) > maxAllImagesMiB<<20:
		return image{omission: omission{fmt.Sprintf("images over %d MiB each or %d MiB in all", maxImageMiB, maxAllImagesMiB), "compress the file's pictures"}}
	}
	d.imageBytes += d.Size(part)
	data, err := d.Read(part)
	if err != nil {
		return image{omission: omission{"images that cannot be read", "insert them again"}}
	}
	name := fmt.Sprintf("image%d%s", len(d.assets)+1, extension)
	d.assets = append(d.assets, stage.Asset{Name: name, Data: data})
	return image{asset: name}
}
