package ingest

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/catalog"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// reportOthers accounts for everything in raw/ that no importer reads.
func (r *run) reportOthers() {
	for _, passed := range r.sources.Passed {
		if !r.covers(passed.Path) && !slices.ContainsFunc(r.Paths, func(name string) bool { return within(name, passed.Path) }) {
			continue
		}
		if problem := catalog.Explain(passed.Path, &passed); errors.Is(passed.Err, store.ErrSymlink) || errors.Is(passed.Err, store.ErrIrregular) {
			r.skip(passed.Path, problem.Code, "it "+problem.Message, problem.Remedy)
		} else {
			r.add(Document{Source: passed.Path, Status: Failed, Diagnostics: []okf.Diagnostic{problem}})
		}
	}
	r.reportPageFiles()
	if slices.ContainsFunc(r.others, isImage) {
		for _, entry := range r.Catalog.All() {
			for link := range entry.Links {
				r.images[imageKey(link.Target)] = true
			}
		}
	}
	for _, file := range r.others {
		if !isImage(file) || !r.images[imageKey(file.Path)] {
			r.add(Document{Source: file.Path, Status: Skipped, Diagnostics: []okf.Diagnostic{noImporter(file.Path)}})
		}
	}
}

func isImage(file store.Info) bool { return okf.ImageType(file.Path) != "" }

// Vaults and site generators find an image by rules of their own, so the name
// alone decides whether it is in use.
func imageKey(name string) string { return okf.Fold(path.Base(name)) }

func (r *run) noteImages(j *job) {
	if j.outline != nil {
		for _, link := range j.outline.Links {
			r.images[imageKey(link.Target)] = true
		}
	}
}

func noImporter(name string) okf.Diagnostic {
	return okf.Diagnostic{
		Severity: okf.SeverityNote, Code: "no-importer", Path: name, Message: "no importer reads this kind of file",
		Remedy: "save it " + readableForm(name) + ", add an importer for it, or list it in " + store.IgnoreFile,
	}
}

// readableForm names the nearest format that a built-in importer reads.
func readableForm(name string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".doc", ".odt", ".rtf", ".pages":
		return "as .docx"
	case ".xls", ".xlsb", ".ods", ".numbers":
		return "as .xlsx"
	case ".ppt", ".odp":
		return "as .pptx"
	}
	return "in a format that `okfwiki plugin list` shows"
}
