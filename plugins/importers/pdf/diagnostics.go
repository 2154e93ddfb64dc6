package pdf

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/plugins/importers/pdf/engine"
)

const (
	ocrRemedy     = "run it through OCR, such as ocrmypdf, or give .pdf to an OCR program with the `exec` importer"
	damagedRemedy = "download or export it again"
	maxRanges     = 20 // of pages, in a message
)

// A warning is about some of a file's pages, which its message has a %s for.
type warning struct{ code, message, remedy string }

var (
	pagesWithoutText = warning{"no-text", "only images or drawings, and no text, are on %s", ocrRemedy}
	pagesUnmapped    = warning{"unmapped-text", "some text on %s is left out, since its font maps to no Unicode", ocrRemedy}
	pagesBroken      = warning{"damaged", "%s could not be read", damagedRemedy}
	picturesLeftOut  = warning{"image-left-out", "images on %s are left out, since they are damaged or past the limits", "see them in the original"}
)

func (w warning) about(pages []int) []okf.Diagnostic {
	if len(pages) == 0 {
		return nil
	}
	return []okf.Diagnostic{{Severity: okf.SeverityWarning, Code: w.code, Message: fmt.Sprintf(w.message, namePages(slices.Compact(pages))), Remedy: w.remedy}}
}

// namePages turns ascending indexes into "pages 1-3, 7".
func namePages(indexes []int) string {
	if len(indexes) == 1 {
		return "page " + strconv.Itoa(indexes[0]+1)
	}
	var ranges []string
	for len(indexes) > 0 && len(ranges) < maxRanges {
		n := 1
		for n < len(indexes) && indexes[n] == indexes[0]+n {
			n++
		}
		name := strconv.Itoa(indexes[0] + 1)
		if n > 1 {
			name += "-" + strconv.Itoa(indexes[0]+n)
		}
		ranges, indexes = append(ranges, name), indexes[n:]
	}
	if len(indexes) > 0 {
		ranges = append(ranges, fmt.Sprintf("and %d more", len(indexes)))
	}
	return "pages " + strings.Join(ranges, ", ")
}

// isGarbled reports whether so much of a page has no Unicode that the rest would mislead.
func isGarbled(page engine.Page) bool { return page.Unmapped > 4*page.Letters }

// judge returns warnings about the pages that lost text, or an error if none has any.
func judge(pages []engine.Page) ([]okf.Diagnostic, error) {
	var textless, unmapped, broken []int
	for i, page := range pages {
		switch {
		case page.IsBroken:
			broken = append(broken, i)
		case page.Unmapped > 0:
			unmapped = append(unmapped, i)
		case page.Letters == 0 && page.IsDrawn:
			textless = append(textless, i)
		}
	}
	switch {
	case slices.ContainsFunc(pages, func(page engine.Page) bool { return page.Letters > 0 && !isGarbled(page) }):
		return slices.Concat(pagesBroken.about(broken), pagesUnmapped.about(unmapped), pagesWithoutText.about(textless)), nil
	case len(broken) > 0:
		return nil, engine.ErrDamaged
	case len(unmapped) > 0:
		return nil, okf.Diagnostic{Code: "unmapped-text", Message: "its fonts map to no Unicode, so its text can be shown but not read", Remedy: ocrRemedy}
	case len(textless) > 0:
		return nil, okf.Diagnostic{Code: "no-text", Message: "it has only images or drawings, and no text", Remedy: ocrRemedy}
	}
	return nil, okf.Diagnostic{Code: "no-text", Message: "its pages are blank", Remedy: damagedRemedy}
}

func tooLarge(message string) error {
	return okf.Diagnostic{Code: "too-large", Message: message, Remedy: "split it into smaller files, or give .pdf to another program with the `exec` importer"}
}

// explain gives an error of the engine its code and remedy.
func explain(err error) error {
	var diagnostic okf.Diagnostic
	switch {
	case errors.As(err, &diagnostic):
		return diagnostic
	case errors.Is(err, engine.ErrMemory):
		return tooLarge(fmt.Sprintf("reading it takes over %d MiB of memory", engine.MemoryMiB))
	case errors.Is(err, engine.ErrEncrypted):
		return okf.Diagnostic{Code: "encrypted", Message: engine.ErrEncrypted.Error(), Remedy: "open it and save a copy with no password"}
	case errors.Is(err, engine.ErrDamaged):
		return okf.Diagnostic{Code: "damaged", Message: engine.ErrDamaged.Error(), Remedy: damagedRemedy}
	}
	return err
}
