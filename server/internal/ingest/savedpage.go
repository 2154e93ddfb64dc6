package ingest

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/okfwiki/okfwiki/pipeline/okf"
	"github.com/okfwiki/okfwiki/server/internal/store"
)

// A browser saves a "complete" page as Name.html, with its images, frames, scripts
// and styles in Name_files. Nothing in that folder is a document of its own.
// Some browsers translate the suffix. These are the ones that Windows ties to a page.
var pageFolderSuffixes = []string{
	"_files", ".files", "_file", "-Dateien", "-filer", "_archivos", "_arquivos", "_bestanden", "_bylos", "_datoteke", "_dosyalar",
	"_elemei", "_failid", "_fails", "_fajlovi", "_ficheiros", "_fichiers", "_fitxategiak", "_fitxers", "_pliki", "_soubory", "_tiedostot",
}

// pageStem returns the name, less its extension, of the page that a folder would belong to.
func pageStem(folder string) (stem string, named bool) {
	i := strings.LastIndexAny(folder, "_-.")
	if i < 0 || !slices.Contains(pageFolderSuffixes, folder[i:]) {
		return "", false
	}
	return folder[:i], true
}

// pageFolder returns the saved page's folder that a file lies in, or "". No browser
// saves markdown, so that is always someone's document.
func pageFolder(name string, exists func(name string) bool) (folder string) {
	if okf.IsMarkdown(name) {
		return ""
	}
	// A frame can have such a folder too, so the outermost counts.
	for dir := range upwards(path.Dir(name)) {
		if stem, named := pageStem(dir); named && (exists(stem+".html") || exists(stem+".htm")) {
			folder = dir
		}
	}
	return folder
}

// setAsidePageFiles takes the files of saved pages out of the run, but for any that
// was asked for by name or has a node.
func (r *run) setAsidePageFiles(unwritten []store.Info, hasNode func(name string) bool) {
	exists := func(name string) bool {
		_, listed := r.sources.Find(name)
		return listed || slices.ContainsFunc(unwritten, func(file store.Info) bool { return file.Path == name })
	}
	r.pageFiles = map[string][]store.Info{}
	r.others = slices.DeleteFunc(r.others, func(file store.Info) bool {
		folder := pageFolder(file.Path, exists)
		if folder == "" || slices.Contains(r.Paths, file.Path) || hasNode(file.Path) {
			return false
		}
		r.pageFiles[folder] = append(r.pageFiles[folder], file)
		return true
	})
}

// reportPageFiles gives one line to each folder that has more than images.
func (r *run) reportPageFiles() {
	for _, folder := range slices.Sorted(maps.Keys(r.pageFiles)) {
		if slices.ContainsFunc(r.pageFiles[folder], func(file store.Info) bool { return !isImage(file) }) {
			r.add(Document{Source: folder, Status: Skipped, Diagnostics: []okf.Diagnostic{savedPage(folder)}})
		}
	}
}

func savedPage(folder string) okf.Diagnostic {
	page, _ := pageStem(path.Base(folder))
	return okf.Diagnostic{
		Severity: okf.SeverityNote, Code: "saved-page", Path: folder,
		Message: fmt.Sprintf("it belongs to the saved page %q, so only its images are used", page),
		Remedy:  "if it holds documents of your own, move them out of it",
	}
}

// withPageFolders adds the folder of each saved page among paths outside the root,
// so that the page's images are copied with it.
func withPageFolders(outside []string) []string {
	all := slices.Clone(outside)
	for _, name := range outside {
		extension := filepath.Ext(name)
		if extension != ".html" && extension != ".htm" {
			continue
		}
		for _, suffix := range pageFolderSuffixes {
			folder := strings.TrimSuffix(name, extension) + suffix
			if info, err := os.Lstat(folder); err == nil && info.IsDir() && !slices.Contains(all, folder) {
				all = append(all, folder)
			}
		}
	}
	return all
}
