// Package pdf is the importer of PDF files. Package engine reads what is on each
// page, and package layout finds the paragraphs, headings, lists and tables in it.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/okfwiki/okfwiki/pipeline/stage"
	"github.com/okfwiki/okfwiki/plugins/importers/pdf/engine"
	"github.com/okfwiki/okfwiki/plugins/importers/pdf/layout"
)

// The limits of one file.
const (
	maxFileMiB = 200
	maxPages   = 5000
	maxTextMiB = 24
)

const (
	// Opening a file again pays for itself after about this many pages.
	pagesPerReader = 16
	// Each reader holds a copy of the file, and together they hold no more than this.
	maxCopiesMiB = 256
)

// startEngine runs at the first PDF.
var startEngine = sync.OnceValues(func() (*engine.Engine, error) { return engine.Start(os.Getenv("OKFWIKI_CACHE_DIR")) })

// Importer returns the PDF importer.
func Importer() stage.Importer[stage.NoOptions] {
	return stage.Importer[stage.NoOptions]{Name: "pdf", Extensions: []string{".pdf"}, New: func(stage.NoOptions) (stage.ImportFunc, error) {
		return importer{semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0)))}.importFile, nil
	}}
}

// An importer runs one instance of PDFium for each core.
type importer struct{ cores *semaphore.Weighted }

func (im importer) importFile(ctx context.Context, source *stage.Source) (stage.Import, error) {
	if source.Size > maxFileMiB<<20 {
		return stage.Import{}, tooLarge(fmt.Sprintf("it is over %d MiB", maxFileMiB))
	}
	if err := im.cores.Acquire(ctx, 1); err != nil {
		return stage.Import{}, err
	}
	defer im.cores.Release(1)
	file, err := source.ReadAll()
	if err != nil {
		return stage.Import{}, err
	}
	imported, err := im.convert(ctx, file)
	return imported, explain(err)
}

func (im importer) convert(ctx context.Context, file []byte) (imported stage.Import, err error) {
	pdfium, err := startEngine()
	if err != nil {
		return imported, err
	}
	open := func() (*engine.Document, error) { return pdfium.Open(ctx, file) }
	document, err := open()
	if err != nil {
		return imported, err
	}
	defer document.Close()
	if document.Pages > maxPages {
		return imported, tooLarge(fmt.Sprintf("it has %d pages, and the limit is %d", document.Pages, maxPages))
	}
	outline, err := document.Outline()
	if err != nil {
		return imported, err
	}
	r := &reading{found: make([]engine.Page, document.Pages), pages: make([]layout.Page, document.Pages)}
	if err := im.spread(r, document, open, min(document.Pages/pagesPerReader, maxCopiesMiB<<20/len(file))); err != nil {
		return imported, err
	}
	if imported.Diagnostics, err = judge(r.found); err != nil {
		return imported, err
	}
	assets, lost := r.takePictures(document)
	imported.Assets, imported.Diagnostics = assets, append(imported.Diagnostics, picturesLeftOut.about(lost)...)
	imported.Documents = []stage.ImportedDocument{{Markdown: layout.Write(r.pages, outline)}}
	return imported, ctx.Err()
}

// spread reads the pages with up to that many readers, as far as cores are idle.
func (im importer) spread(r *reading, document *engine.Document, open func() (*engine.Document, error), readers int) error {
	var others errgroup.Group
	for ; readers > 1 && im.cores.TryAcquire(1); readers-- {
		others.Go(func() (err error) {
			defer im.cores.Release(1)
			defer func() { // the SDK sees only a panic of the call's own goroutine
				if cause := recover(); cause != nil {
					err = fmt.Errorf("panic: %v", cause)
				}
			}()
			again, err := open()
			if err != nil {
				return err
			}
			defer again.Close()
			return r.readFrom(again)
		})
	}
	return errors.Join(r.readFrom(document), others.Wait())
}

// A reading is the pages of one file, which its readers take in turn.
type reading struct {
	found         []engine.Page // less their content, which is in pages
	pages         []layout.Page
	next, letters atomic.Int64
}

func (r *reading) readFrom(document *engine.Document) error {
	defer r.next.Store(maxPages) // a failure stops the other readers
	for i := int(r.next.Add(1)) - 1; i < len(r.pages); i = int(r.next.Add(1)) - 1 {
		page, err := document.Page(i)
		if err != nil {
			return err
		} else if r.letters.Add(int64(page.Letters)) > maxTextMiB<<20 {
			return tooLarge(fmt.Sprintf("it has over %d MiB of text", maxTextMiB))
		}
		if isGarbled(page) {
			page.Words = nil
		}
		r.pages[i], page.Content = layout.NewPage(page.Content), layout.Content{}
		r.found[i] = page
	}
	return nil
}
