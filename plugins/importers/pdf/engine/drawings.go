package engine

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"

	"github.com/tetratelabs/wazero/api"

	"github.com/okfwiki/okfwiki/plugins/importers/pdf/layout"
)

// Types of page object.
const (
	objectPath  = 2
	objectImage = 3
	objectForm  = 5
)

const (
	maxShapes = 5000 // on a page. More make a drawing, not the rules of a table
	// A smaller picture is an icon or a rule, in pixels or in points.
	minPictureSide = 24
	// A picture that covers more of the page is a scan or a background.
	maxPictureShare = 0.8
	// A picture is scaled down to this.
	maxPictureSide = 2400
)

// A Picture is an image on a page, whose bytes [Document.Picture] returns.
type Picture struct {
	layout.Box
	// Sum is the same for equal images.
	Sum           [sha256.Size]byte
	Width, Height int
	route         []handle // to its object, through the forms that hold it
}

// A placement takes a box in a form to the page.
type placement func(layout.Box) layout.Box

func (d *Document) readDrawings(page handle, p *Page) {
	for i := range d.count("FPDFPage_CountObjects", page) {
		d.readDrawing(d.call("FPDFPage_GetObject", page, i), []handle{i}, func(b layout.Box) layout.Box { return b }, p)
	}
}

// readDrawing recurses no deeper than PDFium parses forms.
func (d *Document) readDrawing(object handle, route []handle, place placement, p *Page) {
	switch d.call("FPDFPageObj_GetType", object) {
	case objectPath:
		if p.IsDrawn = true; len(p.Shapes) < maxShapes {
			p.Shapes = append(p.Shapes, place(d.bounds(object)))
		}
	case objectImage:
		p.IsDrawn = true
		box := place(d.bounds(object))
		d.call("FPDFImageObj_GetImagePixelSize", object, d.slot(0), d.slot(1))
		width, height := d.integer(0), d.integer(1)
		if min(box.Width(), box.Height(), float64(width), float64(height)) >= minPictureSide && box.Width()*box.Height() <= maxPictureShare*p.Bounds.Width()*p.Bounds.Height() {
			p.Pictures = append(p.Pictures, Picture{box, sha256.Sum256(d.bytes("FPDFImageObj_GetImageDataRaw", object)), width, height, slices.Clone(route)})
		}
	case objectForm:
		d.call("FPDFPageObj_GetMatrix", object, d.scratch)
		xx, xy, yx, yy, x, y := d.float(0), -d.float(1), -d.float(2), d.float(3), d.float(4), -d.float(5)
		within := func(b layout.Box) layout.Box {
			return place(layout.Between(xx*b.Left+yx*b.Top+x, xy*b.Left+yy*b.Top+y, xx*b.Right+yx*b.Bottom+x, xy*b.Right+yy*b.Bottom+y))
		}
		for i := range d.count("FPDFFormObj_CountObjects", object) {
			d.readDrawing(d.call("FPDFFormObj_GetObject", object, i), append(route, i), within, p)
		}
	}
}

func (d *Document) bounds(object handle) layout.Box {
	d.call("FPDFPageObj_GetBounds", object, d.slot(0), d.slot(1), d.slot(2), d.slot(3))
	return d.rectangle()
}

// Picture returns a picture as a file, with its extension. It is empty if it cannot be decoded.
func (d *Document) Picture(pageIndex int, picture Picture) (file []byte, extension string) {
	if d.pictured == 0 || d.picturedIndex != pageIndex {
		d.call("FPDF_ClosePage", d.pictured)
		d.pictured, d.picturedIndex = d.call("FPDF_LoadPage", d.document, handle(pageIndex)), pageIndex
	}
	page := d.pictured
	object := d.call("FPDFPage_GetObject", page, picture.route[0])
	for _, i := range picture.route[1:] {
		object = d.call("FPDFFormObj_GetObject", object, i)
	}
	if filters := d.count("FPDFImageObj_GetImageFilterCount", object); filters > 0 && d.ascii("FPDFImageObj_GetImageFilter", object, filters-1) == "DCTDecode" {
		file = d.bytes("FPDFImageObj_GetImageDataDecoded", object) // which undoes every filter but JPEG
		if header, err := jpeg.DecodeConfig(bytes.NewReader(file)); err == nil && header.ColorModel != color.CMYKModel {
			return file, ".jpg"
		}
	}
	pixels := d.render(page, object, picture)
	var encoded bytes.Buffer
	if pixels == nil || (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, pixels) != nil {
		return nil, ""
	}
	return encoded.Bytes(), ".png"
}

// render draws an image with its mask, which its bare bitmap lacks.
func (d *Document) render(page, object handle, picture Picture) image.Image {
	scale := min(1, maxPictureSide/float64(max(picture.Width, picture.Height)))
	d.call("FPDFImageObj_SetMatrix", object, api.EncodeF64(scale*float64(picture.Width)), 0, 0, api.EncodeF64(scale*float64(picture.Height)), 0, 0)
	bitmap := d.call("FPDFImageObj_GetRenderedBitmap", d.document, page, object)
	defer d.call("FPDFBitmap_Destroy", bitmap)
	width, height, stride := d.count("FPDFBitmap_GetWidth", bitmap), d.count("FPDFBitmap_GetHeight", bitmap), d.count("FPDFBitmap_GetStride", bitmap)
	pixels := bytes.Clone(d.view(d.call("FPDFBitmap_GetBuffer", bitmap), height*stride))
	if len(pixels) == 0 || stride != 4*width {
		return nil
	}
	for i := 0; i < len(pixels); i += 4 {
		pixels[i], pixels[i+2] = pixels[i+2], pixels[i] // from BGRA
	}
	return &image.NRGBA{Pix: pixels, Stride: int(stride), Rect: image.Rect(0, 0, int(width), int(height))}
}
