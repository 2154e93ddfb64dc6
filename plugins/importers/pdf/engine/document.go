package engine

import (
	"bytes"
	"context"
	"errors"

	"github.com/okfwiki/okfwiki/plugins/importers/pdf/layout"
)

// The ways in which a document cannot be read.
var (
	ErrDamaged   = errors.New("it is not a PDF, or is damaged or cut short")
	ErrEncrypted = errors.New("it needs a password or a certificate")
	ErrMemory    = errors.New("PDFium ran out of memory")
)

// Results of FPDF_GetLastError.
const (
	errorPassword = 4
	errorSecurity = 5
)

const maxBookmarks = 20_000

// A Document is an open PDF, with an instance of PDFium to itself, so that nothing
// carries over from one file to the next. It is for one goroutine.
type Document struct {
	*machine
	document, form handle
	Pages          int
	// pictured is the page of the last picture, which stays open for the next.
	pictured      handle
	picturedIndex int
}

// Open parses a file's index. The context covers all later use of the document.
func (e *Engine) Open(ctx context.Context, file []byte) (*Document, error) {
	m, err := e.newMachine(ctx)
	if err != nil {
		return nil, err
	}
	d := &Document{machine: m}
	if err := d.load(file); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Document) load(file []byte) error {
	address := d.allocate(handle(len(file)) + 1)
	if d.err != nil {
		return d.err
	}
	d.memory.Write(uint32(address), file)
	d.document = d.call("FPDF_LoadMemDocument", address, handle(len(file)), 0)
	if d.document == 0 {
		if code := d.call("FPDF_GetLastError"); code == errorPassword || code == errorSecurity {
			return ErrEncrypted
		}
	}
	d.Pages = int(d.count("FPDF_GetPageCount", d.document))
	// PDFium opens what is left of some files that were cut short, and shows the lost pages as blank.
	isCut := !bytes.Contains(file[max(0, len(file)-2048):], []byte("%%EOF")) && d.call("FPDF_DocumentHasValidCrossReferenceTable", d.document) == 0
	if d.err == nil && (d.Pages == 0 || isCut) {
		return ErrDamaged
	}
	if d.call("FPDF_GetFormType", d.document) != 0 {
		const formInfoBytes, formInfoVersion = 512, 1
		info := d.allocate(formInfoBytes)
		d.memory.WriteUint32Le(uint32(info), formInfoVersion)
		d.form = d.call("FPDFDOC_InitFormFillEnvironment", d.document, info)
	}
	return d.err
}

// Close drops the instance, with all that it holds.
func (d *Document) Close() {
	_ = d.instance.Close() // it fails only if closed already
}

// Outline returns the title in the file's metadata, and its bookmarks.
func (d *Document) Outline() (layout.Outline, error) {
	outline := layout.Outline{Title: d.text("FPDF_GetMetaText", d.document, d.key("Title"))}
	seen := map[handle]bool{0: true} // bookmarks can form a cycle
	var walk func(parent handle, depth int)
	walk = func(parent handle, depth int) {
		mark := d.call("FPDFBookmark_GetFirstChild", d.document, parent)
		for ; !seen[mark] && len(seen) <= maxBookmarks; mark = d.call("FPDFBookmark_GetNextSibling", d.document, mark) {
			seen[mark] = true
			page := int32(d.call("FPDFDest_GetDestPageIndex", d.document, d.call("FPDFBookmark_GetDest", d.document, mark)))
			outline.Bookmarks = append(outline.Bookmarks, layout.Bookmark{Title: d.text("FPDFBookmark_GetTitle", mark), Page: int(page), Depth: depth})
			walk(mark, depth+1)
		}
	}
	walk(0, 1)
	return outline, d.err
}

// A Page is what one page holds. Its y axis points down.
type Page struct {
	layout.Content
	Pictures []Picture
	// Letters counts the characters that were read, and Unmapped those left out for having no Unicode.
	Letters, Unmapped int
	// IsDrawn says that it has images or shapes, and IsBroken that it could not be parsed.
	IsDrawn, IsBroken bool
}

// Page reads the page with that index.
func (d *Document) Page(index int) (Page, error) {
	page := d.call("FPDF_LoadPage", d.document, handle(index))
	if page == 0 {
		return Page{IsBroken: true}, d.err
	}
	var p Page
	d.call("FPDF_GetPageBoundingBox", page, d.scratch)
	p.Bounds = d.rectangle()
	links, fields := d.readAnnotations(page, &p)
	d.readText(page, links, &p)
	p.Fill(fields)
	d.readDrawings(page, &p)
	d.call("FPDF_ClosePage", page)
	return p, d.err
}

// rectangle reads a result of two corners.
func (d *Document) rectangle() layout.Box {
	return layout.Between(d.float(0), -d.float(1), d.float(2), -d.float(3))
}
